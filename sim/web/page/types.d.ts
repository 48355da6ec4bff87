// The JSON that passes between these scripts and sim/src/web/.

type Dot64 = wasm_bindgen.Dot64;

interface Page {
  title: string;
  banner: string | null;
  lines: PageLine[];
  /** The hints about keys. Each has the names of some keys, separated by /, and what they do. */
  keys: [string, string][];
  notices: string[];
  /** The name of the current game. */
  game: string | null;
  panel: string;
  usualPanels: string[];
  /** The panel's columns and rows. */
  leds: [number, number];
  cells: [number, number] | null;
  hasChart: boolean;
  canZoom: boolean;
  isTyping: boolean;
  isMuted: boolean;
  hasFailedToSave: boolean;
}

interface PageLine {
  text: string;
  value: string;
  gauge: number | null;
  isSelected: boolean;
  choice: number | null;
  /** The rank, if this line is a row of a table of high scores. Such rows come last. */
  rank: number | null;
  hasIcon: boolean;
  /** A hash of each picture, which changes when the picture must be redrawn. */
  pictures: number[];
}

/** A kind of file that a game reads. */
interface FileKind {
  noun: string;
  game: string;
  title: string;
  extension: string;
  maxBytes: number;
  /** The name and the text of each built-in level. */
  builtIn: [string, string][];
  hasFights: boolean;
  /** The game's rules. */
  help: string;
  /** The characters of the built-in levels, or null unless the files are the levels of a user's game. */
  characters: string | null;
}

interface Draft {
  /** The `noun` of the draft's `FileKind`. */
  kind: string;
  /** The draft's file name, which is unique. */
  path: string;
  text: string;
}

interface LevelSetting {
  name: string;
  label: string;
  /** Whether it chooses among the levels of a user's game, of which one draft may hold many. */
  isNumbered: boolean;
  value: string;
  choices: string[];
  /** The path of the draft that `value` refers to, or null for a built-in level. */
  path: string | null;
}

/** What the editor shows below a draft's text. */
interface Problem {
  message: string;
  isError: boolean;
  /** If the problem is in another draft, this shows that draft. */
  open?: () => void;
}

interface Setup {
  game: string;
  seed: string | null;
  panel: string | null;
  settings: [string, string][];
  /** `level` is the name that `settings` uses for the file. */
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

/** The message that starts the worker. It answers with an `Outcome` for each fight, or with an error's text. */
interface FightRequest {
  wasm: Uint8Array<ArrayBuffer>;
  setup: string;
  count: number;
}
