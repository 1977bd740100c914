"""All that a page may send. Anything else is refused before it reaches the door."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant

_Id = Annotated[int, Field(ge=0, lt=2**62)]
_Token = Annotated[str, Field(max_length=256)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, hide_input_in_errors=True)


class PageAction(_Strict):
    """What a gesture or a button asks for. Each kind reads only the fields that it needs."""

    do: str = Field(max_length=20)
    card: str = Field("", pattern=r"^[A2-9TJQK][CDHS]$")
    to: Literal["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "a", "b", "home"] | None = None
    in_order: bool = False
    text: str | None = None
    number: _Id = 0
    game: _Id = 0
    variant: Variant = Variant.BASTION
    difficulty: Difficulty | None = None
    take_back: bool = False
    name: str = Field("", max_length=20)
    value: bool | _Token = False
    agreed: _Token = ""  # the question that this says yes to
    asked_on: tuple[_Id, _Id] | None = None  # the board from which that question came


class Hello(_Strict):
    link: _Token | None = None
    session: _Token = ""
    code: _Token | None = None
    instance: str = Field("", pattern=r"^[A-Za-z0-9_-]{1,200}$")  # it becomes part of an address
    reopen: PageAction | None = None  # what the page was showing in place of the current game


class Holding(_Strict):
    """A player at a group's board has picked this card up. It is "" once the card is down."""

    holding: str = Field(pattern=r"^([A2-9TJQK][CDHS])?$")


class Request(_Strict):
    action: PageAction
    board: tuple[_Id, _Id]
    again: bool = False  # sent before, on a connection that was lost


MESSAGE: TypeAdapter[Request | Holding] = TypeAdapter(Request | Holding)
