// What the Java side sends; see dev.verge.studio.view. Times are seconds from a run's first sample.

type Status = "error" | "violated" | "inconclusive" | "open" | "passed";
/** Null is a number that is not known. */
type Real = number | "inf" | "-inf" | null;

interface Findings {
  status: Status;
  errors: string[];
  total: number;
  runs: Run[];
  others: { title: string; status: Status; margin: Real; reason: string }[];
}

interface Clock {
  clock: "index" | "seconds" | "clock" | "date";
  /** The time of the first sample, in exact seconds. */
  origin: string;
  duration: number;
}

interface Run extends Clock {
  title: string;
  key: string;
  status: Status;
  reasons: string[];
  margin: Real;
  samples: number;
  exact: boolean;
  /** Whether time is `dense hold`. */
  held: boolean;
  problem: string | null;
  /** `tag` is that of its context reports. */
  inputs: { name: string; tag: string | null; column: string | null; unit: string | null; values: number; silence: number }[];
  surprises: { environment: string; time: number }[];
  actionCount: number;
  /** The first few. */
  actions: { time: number; name: string; arguments: string[]; objects: string }[];
  sets: PackedSet[];
  requirements: Requirement[];
  curves: PackedCurve[];
}

/** The frames that were kept of a set of objects. */
interface PackedSet {
  name: string;
  /** Its time, that of the log's next frame, how many objects it had, and how many of them have a box. */
  frames: [number, number, number, number][];
  /** What positions are counted from. */
  centre: [number, number];
  identities: string[];
  /** Packed floats: for each box in turn, its place in `identities`, x, y, heading, length and width. */
  boxes: string;
}

/** A set, and an identity in it. */
type ObjectName = [string, string];

/** An object in a frame, in SI. Its heading and size may be NaN. */
interface Box {
  /** Its `ObjectName` as JSON. */
  key: string;
  label: string;
  x: number;
  y: number;
  heading: number;
  length: number;
  width: number;
}

interface Still {
  time: number;
  until: number;
  present: number;
  boxes: Box[];
}

interface Scene {
  sets: string[];
  named: ObjectName[];
  /** The worst episodes, in the order of `episodes` and beyond. */
  faults: { start: number; end: number; objects: ObjectName[] }[];
}

interface Requirement {
  name: string;
  description: string;
  formula: string;
  status: Status | "untested";
  headline: string;
  remarks: string[];
  /** Whether it has a `P`. */
  chance: boolean;
  episodeCount: number;
  scene: Scene | null;
  /** For each binding, the packed starts and ends of its episodes, in turn. */
  shadings: string[];
  /** Worst first. */
  episodes: Episode[];
  why: Why | null;
}

interface Episode {
  start: number;
  end: number;
  worstAt: number;
  shortfall: string;
  /** Which objects it is about, as `c=17`; empty if none. */
  objects: string;
  /** Episodes of the same objects and frozen values have the same number, and the same plots. */
  binding: number;
  why: Why | null;
}

interface Why {
  text: string;
  time: number;
  truth: "true" | "false" | "unknown";
  margin: Real;
  distance: string | null;
  decisive: boolean;
  basis: "same_sample" | "decided" | "throughout" | "no_sample" | "between_samples";
  /** A term, its value and, where only its range is known, its least and greatest. */
  values: [string, Real, Real, Real][];
  /** Each text input, with its value in each row of that time. */
  texts: Record<string, string[]>;
  operands: Why[];
}

interface Caption {
  kind: string;
  name: string;
  group: string;
  requirements: string[];
  /** For a part of a formula, the binding that it is plotted for. */
  binding?: number;
  labels?: string[];
  /** The points after which the state changes, at samples that were not kept. */
  mixed?: number[];
}

interface PackedCurve extends Caption {
  times: string;
  values: string;
}

interface Curve extends Caption {
  times: Float64Array | number[];
  values: Float64Array | number[];
  /** Between its points there is a line, unless each value is held, or nothing is known there. */
  shape?: "steps" | "dots";
  /** Whether samples were left out. */
  thinned?: boolean;
}

/** A row of a figure, which redraws itself for an axis. */
interface Track {
  element: HTMLElement;
  draw(): void;
  /** Shows the values at the cursor. */
  read(): void;
  dispose?(): void;
}

interface Checked {
  warnings: string[];
  structures: string[];
  /** The bound around each formula, such as `P>=0.99`. */
  chances: Record<string, string | null>;
  stages: Record<string, string[]>;
  /** The names that the text can use. */
  values: string[];
  functions: string[];
  findings?: Findings;
  logError?: string;
}

interface Explanation {
  parsed: string;
  finite: boolean;
  assuming: string | null;
  satisfiable: boolean;
  violable: boolean;
  may_become_satisfied: boolean;
  may_become_violated: boolean;
  horizon: { seconds: Real; samples: number };
  states: number;
  lookback?: string;
  finite_summary?: boolean;
  conditions?: string[];
  notes: string[];
}

interface Automaton {
  svg: string;
  start: boolean;
  states: string[];
  changes: [number, number[]][];
  cut: boolean;
}

interface Signal {
  name: string;
  spelling: string;
  type: string;
  unit: string | null;
  values: number;
  min: Real;
  max: Real;
  texts: string[];
  /** Packed bytes: for each stretch in turn, its time, least and greatest value, from 0 to 255. */
  envelope: string;
}

interface Survey {
  samples: number;
  notes: string[];
  /** Statements that declare its sets of objects. */
  declarations: string[];
  signals: Signal[];
}

/** What the editor can complete, besides the language's own words. */
interface Vocabulary {
  signals: Signal[];
  values: string[];
  functions: string[];
}

interface Answers {
  check: Checked;
  signals: { logs: Survey[] };
  why: { why: Why[] };
  explain: { requirements: Record<string, Explanation> };
  automaton: Automaton;
}

interface Example {
  folder: string;
  specification: { name: string; text: string };
  log: { name: string; text: string };
  context?: { name: string; text: string };
}

/** A line of `verge watch --json`. */
interface LiveLine {
  time: number;
  key?: string;
  verdicts: Record<string, string>;
  outputs: Record<string, Real | string | boolean>;
  inputs?: Record<string, Real | string | boolean>;
  margins?: Record<string, Real>;
  probabilities?: Record<string, { probability: Real; interval: [number, number] }>;
  actions: { name: string; arguments: unknown[]; objects?: Record<string, string> }[];
  episodes?: { requirement: string; start: number; end: number | null; margin: Real; objects?: Record<string, string> }[];
}

/** A file as a reload finds it again: by its text, or by the id of the server's copy. */
interface StoredFile {
  name: string;
  text?: string;
  id?: string;
  lent: boolean;
}

/** What a file is for. Each log after the first is merged with it. */
type Role = "log" | "context" | "dbc";

interface Attachment {
  role: Role;
  file: File;
  /** The one bus that a DBC file is for; empty if it is for any. */
  bus: string;
}

interface StoredInputs {
  log?: StoredFile;
  companions: { role: Role; file: StoredFile; bus: string }[];
  shelved?: StoredFile;
  settings: Record<string, string>;
}

interface Draft {
  text: string;
  fileName: string;
  /** The folder of the example whose files it may read, if any. */
  example: string;
  /** The example chosen in the menu. */
  chosen: string;
  inputs?: StoredInputs;
}

/** The last line of `verge watch --detail`. */
interface LiveOutcome {
  outcome: Status;
  key?: string;
  reasons: string[];
}
