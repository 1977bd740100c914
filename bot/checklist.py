"""The lines that `bastion check` prints."""


class Checklist:
    def __init__(self) -> None:
        self.has_passed = True

    def ok(self, name: str, detail: object) -> None:
        print(f"ok  {name + ':':<10}{detail}", flush=True)

    def fix(self, name: str, detail: object) -> None:
        self.has_passed = False
        print(f"FIX {name + ':':<10}{detail}", flush=True)
