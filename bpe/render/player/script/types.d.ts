// What Python sends to the player (see film.py), and what the player sends back.

/** An element: its tag, its attributes, and its children as text or as rows of the same table. */
type FlatNode = [string, [string, string][], ...(string | number)[]];

/** Attributes, by name. */
type Marks = Record<string, string | number>;

/** A merge is shown whole ("all"), or one part at a time. In "guess", the winner is hidden. */
type Beat = "all" | "merge" | "count" | "guess" | "pick";

interface Place {
  step: number;
  beat: Beat;
}

interface Mode {
  slowly: boolean;
  predict: boolean;
}

interface View extends Place, Mode {
  pick: string;
}

interface Frame {
  stage: number;
  say: string;
  picked: string;
  panels: Record<string, number>;
  nodes: FlatNode[];
}

/** Some neighbouring frames of a film. */
interface FrameWindow {
  film: string;
  last: number;
  start: number;
  size: number;
  frames: Omit<Frame, "nodes">[];
  nodes: FlatNode[];
}

/** What the controls say, by name. See labels.py. */
type Labels = Record<string, string>;

interface Delivery extends FrameWindow {
  revision: string;
  /** Names the run that a score of predictions belongs to. */
  game?: string;
  labels: Labels;
  hasBeats: boolean;
  projector: boolean;
  view: Partial<View>;
}

/** A press of a clicker, which the player takes unless it would leave the steps `from` to `to`. */
interface Click {
  by: number;
  from: number;
  to: number;
}

/** What Streamlit gives to a component. */
interface Mounting<Data> {
  parentElement: HTMLElement;
  data: Data;
  setStateValue(name: string, value: unknown): void;
  setTriggerValue(name: string, value: unknown): void;
}

interface WindowEventMap {
  /** `bpeLabels` may have changed. */
  "bpe-language": Event;
  "bpe-click": CustomEvent<Click>;
  /** Where the user has moved the player, or null when the page has moved it. */
  "bpe-view": CustomEvent<(View & { revision: string }) | null>;
}

/** Outlives a player that the page builds anew. */
declare var bpeLastView: (View & { revision: string }) | undefined;

/** What the scripts of a page say, for each component's script to see. See script_labels.py. */
declare var bpeLabels: Labels;
