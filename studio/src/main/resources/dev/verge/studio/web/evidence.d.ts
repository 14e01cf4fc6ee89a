// What EvidenceView writes.

interface MatrixColumn {
  name: string;
  description: string;
  formula: string;
  unit: string;
}

interface MatrixRow {
  title: string;
  status: string;
  reason: string;
  /** For each column, a digit: its index in `outcomes`. */
  outcomes: string;
  margins: Real[];
  /** Seconds in violation. */
  violated: number[];
}

interface Evidence {
  status: string;
  /** Worst first. */
  outcomes: string[];
  columns: MatrixColumn[];
  /** Empty for a check of one run. */
  rows: MatrixRow[];
  leftOut: string[];
  /** Whether time is counted in samples. */
  counted: boolean;
  coverage: { environment: string; state: string; known: number; estimated: number; runs: number }[];
  baseline?: { file: string; totals: string; objections: string[]; remarks: string[]; headings: string[]; changes: string[][] };
  judged: [string, string][];
}
