/** A row of one of the commands' tables, by the names of its columns. */
type Row = Record<string, any>;
type PackedTable = { columns: string[]; rows: any[][] };

type Child = Node | string | number | false | null | undefined | Child[];
/** A function listens to the event of its name, such as `onclick`. */
type Attributes = Record<
  string,
  string | number | boolean | null | undefined | ((event: any) => unknown)
>;

/** What a list of pairs is about. */
interface PairContext {
  /** "new", "repeat", "all", "fading" or "listed" */
  kind: string;
  horizon: number;
  /** Where a name leads, if anywhere. */
  address: (name: string) => string | undefined;
  /** In one person's own list, only the other is shown. */
  own?: boolean;
}

/** Something that a search box can find. Among equal matches, the heavier comes first. */
interface Findable {
  name: string;
  hint?: string;
  /** More text that a search should match. */
  also?: string;
  weight: number;
}

/** What report/explorer.cpp writes into a forecast's page. People are positions in `names`. */
interface ForecastData {
  unit: string;
  kind: string;
  chances: boolean;
  horizon: number;
  baseRates: number[];
  aboutFirst: boolean;
  pairs: PackedTable;
  names: string[];
  careers: number[][];
  coauthors: number[][];
  lists: number[][][];
  phrases: string[];
}

/** A shape of a figure that has a tip. */
type Mark = { drawn: SVGGraphicsElement; small: boolean; x: number; y: number; text: string };
