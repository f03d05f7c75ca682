// The shapes that the page's modules share. Only the type checker reads this file.

/** A question's fields. All are text: a switch is "true", and a list has a line for each value. */
type Fields = Record<string, string>;

/** How a change was made. Asking waits for a pause in typing, and keeps up with dragging. */
type Pace = "at once" | "typing" | "dragging";

interface Control {
  node: HTMLElement;
  /** The fields that it edits. */
  names: string[];
  /** Redraws it from the state. */
  update(): void;
  /** What is still needed before the question can be asked. */
  missing?(): string | false | undefined;
}

interface View {
  /** The command that answers it. */
  command: string;
  /** Needed where two views have one command. */
  id?: string;
  place: "mine" | "quick" | "opponent" | "damage" | "climbing" | "packs";
  title: string;
  heading: string;
  /** The fields that it has in common with other views of its place. */
  shares?: string[];
  defaults?: Fields;
  controls(): Control[];
  more?(): Control[];
  /** What a click on a card can do. */
  clicks?(): Click[];
  /** The last word on the fields that are sent. */
  asked?(fields: Fields): Fields;
  /** Whether it offers only some of its command's fields. The others show if a link has them. */
  partial?: boolean;
  /** Whether its question needs more of the width than its answer. */
  wide?: boolean;
  /** What to say under its first estimate. */
  refining?: string;
  /** Tables that a control or a chart shows already. */
  hiddenTables?: string[];
  /** Whether its tables are the answer, and so start unfolded. */
  tablesFirst?: boolean;
}

interface Click {
  id: string;
  label: string;
  hint: string;
  click(card: Card): void;
  /** Whether it makes sense for this deck. */
  offered?(): boolean;
  enabled?(card: Card): boolean;
  marked?(card: Card): boolean;
  /** The copies still in the deck. */
  left?(card: Card): number;
  /** Whether it is the one chosen when the view opens. */
  first?: boolean;
  /** Whether tags can be clicked too. */
  tags?: boolean;
  /** Whether commanders can, though they are not in the deck. */
  commanders?: boolean;
  control?: Control;
}

/** A card, or a tag, which has no `tags` of its own. */
interface Card {
  name: string;
  /** The name as a goal must write it. */
  written: string;
  copies: number;
  tags?: string[];
  cost?: number | null;
  effect?: string | null;
  /** Set where only a part of its text was understood. */
  partly?: boolean;
  /** The most copies that the game allows. */
  most?: number | null;
  land?: boolean;
  blank?: boolean;
  commander?: boolean;
}

interface Game {
  name: string;
  /** Each pair is for going first and going second. */
  hands: number[];
  seen: number[][];
  set_aside: number;
  mulligan: string;
  free_mulligans: number;
}

interface Deck {
  title: string | null;
  read: string;
  size: number;
  cards: Card[];
  commanders: Card[];
  tags: Card[];
  tag: { typed: string; full: string };
  goals: { name: string; written: string }[];
  game: Game | null;
  unknown: string[];
  error?: Fault;
}

interface Fault {
  message: string;
  hint?: string | null;
  field?: string;
  /** The field's text before, at and after the mistake. */
  parts?: string[] | null;
  mentions?: string[];
  tag?: string | null;
  /** Whether trying again may help. */
  passing?: boolean;
  /** Whether the question has changed since. */
  old?: boolean;
}

interface Figure {
  label: string;
  value: string;
  details: string[];
}

interface Column {
  key: string | null;
  heading: string;
  cells: string[];
  right: boolean;
  minor: boolean;
  shares: number[] | null;
}

interface Table {
  key: string;
  title: string;
  rows: number;
  columns: Column[];
}

interface Finding {
  topic: string;
  text: string;
  value: string;
  share: number | null;
  weak: boolean;
  question: { command: string; fields: Fields; made_up: boolean };
}

interface Advice {
  text: string;
  swap: string | null;
  question: Finding["question"];
}

interface Reply {
  title: string;
  answer: Figure;
  figures: Figure[];
  tables: Table[];
  findings: Finding[];
  changes: Advice[];
  charts: { title: { text: string[] } }[];
  caption: string[];
  notes: { title: string; text: string; leads: boolean; algebra: boolean; tag: string | null }[];
  assumptions: { text: string; leads: boolean }[];
  warnings: { text: string; mentions: string[] }[];
  matched: string[];
  advice: string[];
  seen: number | null;
  axis: string | null;
  fields: Fields;
  command_line: string;
  csv: string;
  rough?: boolean;
}

interface Drawn {
  view: { toCanvas(scale: number): Promise<HTMLCanvasElement>; toSVG(): Promise<string> };
  finalize(): void;
}

interface Window {
  vegaEmbed(node: HTMLElement, spec: object, options: object): Promise<Drawn>;
}

/** A part of a goal. One with no `written` name stays as it was typed. */
interface Term {
  text: string;
  name?: string;
  written?: string;
  how?: string;
  count?: number;
}

interface Pack {
  rarities: {
    name: string;
    rate: number;
    dust: number | null;
    craft: number | null;
    cards: number | null;
    copies: number;
  }[];
  size: number;
  currency: string;
}
