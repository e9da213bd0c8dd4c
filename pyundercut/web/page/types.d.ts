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
}

declare module "../../../emu/web/page/types.js" {
  interface State {
    offer: {
      rules: Words[];
      opponents: { player: string | null; title: string; summary: string }[];
      lengths: number[];
    };
    terms: { opponent: string | null; rounds: number; variant: boolean };
    match: {
      title: string;
      heading: Words;
      story: Words;
      scores: number[];
      leads: number[];
      rounds: number;
    } | null;
    mind: { reveal: boolean; rows: (string | Bar)[] | null };
    lessons: Lesson[];
    lesson: number;
  }
}
