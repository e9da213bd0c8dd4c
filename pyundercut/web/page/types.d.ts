// What Undercut adds to the state of the page.

export interface Words {
  words: string;
  tone: string;
}

export interface Bar {
  label: string;
  fraction: number;
  text: string;
  lit: boolean;
}

/** Each string is HTML, which Python has made from one of our own lessons. */
export type Parts = (string | { label: string; step: number })[];

export interface Lesson {
  title: string;
  parts: Parts;
  exercises: { question: string; answer: Parts }[];
  notes: Parts;
  sheet: string;
}

/** A step that is under way has only `progress`. */
export interface Outcome {
  progress?: number;
  remark?: string;
  printed?: string;
  leads?: number[];
}

export interface Recorded {
  words: [terms: string, lead: string];
  entry: { moves: string; rounds: number; when: number };
}

declare module "../../../emu/web/page/types.js" {
  interface State {
    offer: {
      rules: Words[];
      opponents: { name: string; title: string; summary: string }[];
      lengths: number[];
    };
    terms: { opponent: string; rounds: number };
    match: {
      title: string;
      heading: Words;
      story: Words;
      scores: number[];
      leads: number[];
      played: number;
      rounds: number;
    } | null;
    mind: { reveal: boolean; rows: (string | Bar)[] | null };
    lessons: Lesson[];
    lesson: { number: number; part: string | null };
    steps: Record<number, Outcome>;
    record: { to_beat: number | null; best: Recorded[]; latest: Recorded[]; left: Recorded[] };
  }
}
