// What the page and its Python send each other. It is all JSON, with bytes as base64.

export type Base64 = string;
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

/** What emu/web/bundle/output.py writes into the page. */
export interface Settings {
  entry: string;
  app: string;
  id: string;
  file: string;
  parts: Record<string, { url: string; size: number }>;
}

/** What the loader hands to the first script. */
export interface Bundle {
  settings: Settings;
  page: Files;
  load(part: string): Promise<Files>;
}

export interface Reply {
  result?: any;
  needs?: { part: string; retry: [method: string, ...values: unknown[]] };
  store?: Record<string, string | null>;
}

export type Span = [text: string, ink: string];
export type Cell =
  { spans: Span[]; clicks: boolean } | { width: number; start: number; end: number; ink: string };

/** The JSON of a list of cells. As text, it is quick to see that it has not changed. */
export type Row = string;

/** Some rows of one part of the inspector. */
export interface Part {
  length: number;
  first: number;
  rows: Row[];
  heading: Row;
  focus: [start: number, stop: number];
  choice: number;
}

export interface Card {
  title: string;
  tone: string;
  body: ({ words: string; tone: string } | { values: number[] })[];
  choices: { label: string; key: string; detail: string }[];
  closable: boolean;
}

export interface Place {
  row: number;
  start: number;
  end: number;
}

export interface Finding extends Place {
  line: number | null;
  severity: "error" | "warning";
  message: string;
}

export interface Report {
  findings: Finding[];
  tally: string;
  repairs: string;
}

export interface Port {
  text: string;
  note: string;
}

export type Colour = [start: number, end: number, ink: string];

export interface Editor {
  setText(text: string, afresh: boolean): void;
  mark(findings: Finding[]): void;
  reveal(place: Place): void;
  focus(): void;
}

export interface EditorHooks {
  changed(text: string): void;
  colours(rows: string[]): Promise<Colour[][] | undefined>;
}

export interface Download {
  name: string;
  data: Base64;
}

/** All that can be on show. Each frame brings only the items that have changed. */
export interface State {
  tab: string;
  address: string;
  picture: { bands: [start: number, pixels: Base64][]; palette: number[][] };
  text: string;
  sound: Base64;
  message: string;
  switches: { turbo: boolean; inspector: boolean; colour: string };
  card: Card | null;
  transport: { held: boolean; rate: number | null; reveal: boolean | null; moment: number };
  [part: `part ${string}`]: Part;
  document: { text: string; afresh: boolean; row: number | null; serial: number };
  workshop: { name: string; lower_case: boolean; rom: string };
  seed: string;
  demos: { name: string; title: string; summary: string }[];
  disk: { name: string; files: { name: string; type: string; runs: boolean }[] } | null;
  work: { name: string; kind: string; changed: number | null }[];
}
