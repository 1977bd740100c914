// What passes between the page and the server. activity/parts.py and activity/messages.py are the other end.

/** Such as "TH". */
export type Card = string;
/** "1" to "10", "a", "b" or "home". */
export type Place = string;
/** Each place's cards, with the top one last. */
export type Piles = Record<Place, Card[]>;

/** The page makes moves and taps. Every other action comes from a button, and goes back as it came. */
export interface Action {
  do: string;
  card?: Card;
  to?: Place;
  in_order?: boolean;
  text?: string;
  number?: number;
}

export interface Button {
  label: string;
  /** Without one, the button only closes its panel. */
  action?: Action;
  detail?: string;
  /** For a screen reader, where the label is too short to stand alone. */
  spoken?: string;
  icon?: string;
  key?: string;
  style?: "primary" | "danger" | "choice" | "day" | "day solved" | "day perfect";
  disabled?: boolean;
  on?: boolean;
  /** In place of an action: a choice that the browser keeps. Without a value it is a switch. */
  device?: { name: string; value?: string };
}

export interface Group {
  label?: string;
  buttons?: Button[];
  /** Lays the buttons out as a month, after so many blank days. */
  calendar?: { weekdays: string[]; blanks: number };
  /** A box to type in. Its text is added to the button's action. */
  field?: Button;
}

export interface Panel {
  title: string;
  lines: string[];
  groups: Group[];
  /** The keyboard's keys, for a device that has a mouse. */
  keys?: string;
  /** Other pages of the same panel, shown above all else. */
  tabs?: Button[];
  /** `src` is a data URL. */
  picture?: { src: string; alt: string };
  /** Text with a Copy button. */
  copy?: string;
  /** A table of three columns, such as a ranking. */
  rows?: { cells: string[]; own?: true }[];
  /** The game that a question is about. It is on the table for as long as the panel is open. */
  scene?: Scene;
}

/** One way to move a card, with all that lies on it. Two ways to one place have labels. */
export interface Way {
  to: Place;
  order?: "kept" | "reversed";
  label?: string;
}

export interface Marks {
  /** What a puzzle's clues say: cards that are not the one to move, the card to free, and the one to move. */
  ruled_out?: Card[];
  aim?: Card;
  to_move?: Card;
  /** Each is drawn as an arrow. */
  tried?: [Card, Place];
  better?: [Card, Place];
}

export interface Graph {
  /** For each turn, the moves still needed, or null once the game is lost. */
  values: (number | null)[];
  mistakes: number[];
  at: number;
  label: string;
  /** Sent with the chosen turn as its `number`. */
  action: Action;
}

export interface Scene {
  /** Names the game and its revision, so that no move is played twice or on a board that has changed. */
  board: [number, number];
  title: string;
  facts: string[];
  headline?: string;
  lines: string[];
  state: "playing" | "won" | "watching";
  theme: string;
  piles: Piles;
  ways: Record<Card, Way[]>;
  /** Where a tap sends a card. A tap picks up any other card that can move. */
  taps: Record<Card, Place>;
  autoplay: boolean;
  /** The cards that go home next. */
  wanted: Card[];
  /** The cards of the last turn, in the order that they moved. */
  turn: Card[];
  hint?: [Card, Place];
  marks?: Marks;
  graph?: Graph;
  /** A card that was played without a place, and has several. */
  held?: Card;
  /** Left on the clock, where there is one. */
  seconds?: number;
  /** Said when a card is touched, in place of where it goes: why the player may not move now. */
  instead?: string;
  /** Asks for this scene again after a reconnection, if it is not the current game's board. */
  reopen?: Action;
  tools: Button[];
  offers: Button[];
}

/** A player at a group's board. The page says what it holds by sending `{holding}`, which gets no answer. */
export interface Seat {
  name: string;
  /** Left out of the player's own seat. */
  holding?: Card;
}

export interface Words {
  language: string;
  cards: Record<Card, string>;
  ranks: Record<string, string>;
  places: Record<Place, string>;
  say: Record<string, string>;
}

export interface Hello {
  link?: string;
  session?: string;
  code?: string;
  instance?: string;
  reopen?: Action;
}

export interface Update {
  /** Set on the answer to a request, and not on a change made elsewhere. */
  answer?: true;
  scene?: Scene;
  panel?: Panel;
  /** For a screen reader: what has just happened. */
  said?: string;
  /** Why the request changed nothing. */
  refused?: string;
  words?: Words;
  /** Empty away from a group's board. */
  seats?: Seat[];
  /** These two come only with the first scene of a connection. */
  session?: string;
  access_token?: string;
  /** Signing in through Discord failed. A new code may work after this many seconds. */
  retry_after?: number;
  /** Why the table is over. The page does not reconnect. */
  end?: string;
}
