// The JSON that passes between these scripts and sim/src/web/.

type Dot64 = wasm_bindgen.Dot64;

interface Page {
  title: string;
  banner: string | null;
  lines: Line[];
  /** The names of some keys, with / between them, and what they do. */
  keys: [string, string][];
  notices: string[];
  /** The game in play. */
  game: string | null;
  panel: string;
  usualPanels: string[];
  /** Columns and rows. */
  leds: [number, number];
  cells: [number, number] | null;
  hasChart: boolean;
  canZoom: boolean;
  isTyping: boolean;
  isMuted: boolean;
  hasFailedToSave: boolean;
}

interface Line {
  text: string;
  value: string;
  gauge: number | null;
  isSelected: boolean;
  choice: number | null;
  /** The place, if this is a row of a table of high scores. Such rows come last. */
  rank: number | null;
  hasIcon: boolean;
  /** For each, a number that changes with its looks. */
  pictures: number[];
}

/** A kind of file that a game reads. */
interface Kind {
  noun: string;
  game: string;
  title: string;
  extension: string;
  maxBytes: number;
  /** Names and texts. */
  builtIn: [string, string][];
  hasFights: boolean;
}

interface Draft {
  /** The noun of its kind. */
  kind: string;
  /** A file's name, which no other draft has. */
  path: string;
  text: string;
}

interface LevelSetting {
  name: string;
  label: string;
  kind: string;
  value: string;
  choices: string[];
  /** Of the draft that the value names, if it is not built in. */
  path: string | null;
}

/** What the editor shows below a draft's text. */
interface Problem {
  message: string;
  isError: boolean;
  /** For a problem in another draft: shows that draft. */
  open?: () => void;
}

interface Setup {
  game: string;
  seed: string | null;
  panel: string | null;
  settings: [string, string][];
  /** `level` is what the settings call the file. */
  files: (Draft & { level: string })[];
}

interface FightPlan {
  setup: Setup;
  /** The labels and values of the settings that the table of wins must mention. */
  conditions: [string, string][];
}

interface Outcome {
  names: string[];
  winners: number[];
}

/** What the worker is sent. It answers with an `Outcome` for each fight, or with an error's text. */
interface FightOrder {
  wasm: Uint8Array<ArrayBuffer>;
  setup: string;
  count: number;
}
