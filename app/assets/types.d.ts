/** What app/questions.cpp takes. */
interface Question {
  command?: string;
  arguments?: Record<string, string | string[]>;
  unit?: string;
  stored?: string;
  index?: number;
  download?: string;
  figure?: string;
}

interface Answer {
  tables: Record<string, PackedTable>;
  summary: Row;
  notes: string[];
  command: string;
}

/** Hears of a job's progress, and can stop it. */
interface Watch {
  signal: AbortSignal;
  progress: (task: string, share: number) => void;
}

interface Decision {
  label: string;
  "replace by": string;
  same: string;
}

/** What app/session.cpp holds. */
interface Data {
  unit: string;
  people: number;
  links: number;
  papers: number;
  horizon: number;
  method: string;
  /** Each year with its papers. */
  years: [number, number][];
  fields: string[];
  saved: boolean;
  decisions: Decision[];
  notes: string[];
  files: { name: string; bytes: number; made: boolean }[];
}

interface State {
  version: number;
  loading: number;
  failure: string;
  waiting: number;
  upload_limit: number;
  settings: { name: string; help: string; flag: boolean; usual: string; value: string }[];
  data: Data | null;
}

/** A view is drawn from the data and from the settings in its address. */
type View = (data: Data, params: URLSearchParams) => Child;

/** Someone on the map. `links` counts their co-authors. */
type Spot = { name: string; x: number; y: number; color: string; community: number; links: number };
type Community = { label: string; x: number; y: number; color: string; members: number[] };
/** Links are pairs of positions in `spots`. */
type Network = {
  spots: Spot[];
  communities: Community[];
  links: number[][];
  predicted: number[][];
};
/** The layout's place (x, y) is in the middle, and one of its units takes `scale` pixels. */
type Camera = { x: number; y: number; scale: number; width: number; height: number };
/** A spot and a community, or -1. */
type Emphasis = { selected: number; community: number; predictions: boolean };
