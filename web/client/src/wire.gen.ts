// Code generated from internal/protocol/wire and internal/game by `make wire`. DO NOT EDIT.

export const NAMESPACE = "urn:herna:1";
export const MAX_CHAT_LENGTH = 400;
export const MAX_NOTES_LENGTH = 1000;
export const MAX_CONDITIONS = 20;
export const MAX_CONDITION_LENGTH = 20;
export const CLOCK_MOVES = 30;
export const PASS = "pass";
export const LEVELS = 6;
export const START_RATING = 1200;

export interface Catalogue {
  games: Info[];
  computer: string[];
  puzzles?: string[];
  ladders?: string[];
}

export interface Ticket {
  token: string;
  domain: string;
  referee: string;
  room: string;
  bosh: string;
  websocket: string;
}

export interface Welcome extends Self {
  tables: number[] | null;
  now: number;
  key?: string;
}

export interface Pulse {
  seqs?: Record<string, number>;
  paused?: boolean;
}

export interface Snapshot extends View {
  table: number;
  seq: number;
  step: number;
  full?: boolean;
  status: "waiting" | "playing" | "over";
  settings: Settings;
  owner?: string;
  event?: number;
  seats: (Seat | null)[];
  people?: string[];
  present: number;
  code?: string;
  opener?: string;
  blackSeat?: number;
  black?: string;
  white?: string;
  moves: string[];
  stones?: string;
  dealt?: number;
  turn?: string;
  prompt?: Prompt;
  forbidden?: string[];
  clocks?: number[];
  timeAdded?: number;
  deadline?: number;
  paused?: string;
  proposal?: Proposal;
  declined?: Proposal;
  noAbort?: boolean;
  prompts?: Prompt[];
  settleIn?: number;
  result?: string;
  end?: string;
  ratings?: RatingChange[];
  pointsHeld?: boolean;
  noColours?: boolean;
  newTerms?: boolean;
}

export interface Private {
  type: string;
  table: number;
  step: number;
  notes: string;
  conditions: string[][];
}

export interface Foresight {
  type: string;
  position: Snapshot;
  own: boolean[];
}

export interface NextGame {
  code?: string;
  room?: string;
  waiting: number;
}

export interface Notice extends Sanction {
  type: string;
  table?: number;
  seq?: number;
  lines?: Line[];
  reason?: string;
  from?: string;
  row?: TableRow;
  self?: Self;
}

export interface LobbyNews {
  lobby: number;
  now: number;
  online: number;
  open: number;
  games: number;
  paused?: boolean;
  partial?: boolean;
  tables?: TableRow[];
  closed?: number[];
  players?: PlayerRow[];
  left?: string[];
  chat?: Line[];
}

export interface Page<Row> {
  lobby: number;
  total: number;
  limit: number;
  refresh: number;
  rows: Row[] | null;
}

export interface EventNews {
  type?: string;
  event: number;
  view?: EventView;
  you?: EventSelf;
  lines?: Line[];
  organises?: boolean;
  arbitrates?: boolean;
  game?: EventTable;
  from?: string;
}

export interface Seeks {
  type: string;
  rows?: SeekRow[];
  more?: boolean;
  bots?: BotRow[];
}

export interface Challenged {
  code: string;
  state: "open" | "waiting" | "taken";
  room?: string;
  table?: number;
}

export interface Challenges {
  received: ChallengeRow[];
  sent: ChallengeRow[];
  answered: ChallengeRow[];
}

export interface Info {
  name: string;
  size: number;
  layout?: "squares" | "goban";
  openings: string[];
  options?: Option[];
  fouls?: boolean;
  discs?: number;
  family: string;
  ladder: string;
}

export interface Self {
  nick: string;
  kind: string;
  role?: string;
  ratings?: Record<string, number>;
  prefs: Prefs;
  blocked?: string[];
  mutedUntil?: number;
  seeking?: Settings;
  pupil?: boolean;
}

export interface Settings extends Spec, TimeControl {
  rated: boolean;
  noTakebacks?: boolean;
  showFouls?: boolean;
  minRating?: number;
  private?: boolean;
}

export interface Seat extends Player {
  ready?: boolean;
  hidden?: boolean;
  vacant?: boolean;
  offline?: boolean;
  away?: number;
  leaveUntil?: number;
}

export interface View {
  size: number;
  layout?: "squares" | "goban";
  start?: string;
  taken?: Capture[];
  pairs?: number[];
  discs?: number[];
  offers?: string[];
  declared?: number;
  openingName?: string;
  setup?: string[];
  prisoners?: number[];
  dead?: string[];
  territory?: string;
  marking?: Marking;
  resumed?: boolean;
  allAlive?: boolean;
  line?: string[];
  foul?: Foul;
  score?: number[];
}

export interface Prompt {
  op: string;
  pass?: boolean;
  only?: string[];
  closed?: string[];
  choices?: string[];
  most?: number;
  colour?: string;
  zone?: number[];
  left?: number;
  barred?: string[];
  why?: Record<string, string>;
}

export interface Proposal {
  kind: string;
  by: string;
}

export interface RatingChange {
  nick: string;
  before: number;
  after: number;
}

export interface Line {
  nick: string;
  text: string;
  at: number;
  to?: string;
  watching?: boolean;
}

export interface TableRow extends Settings {
  table: number;
  status: "waiting" | "playing" | "over";
  players?: Player[];
  present: number;
  event?: number;
}

export interface Sanction {
  until?: number;
  text?: string;
}

export interface PlayerRow extends Player {
  monthly?: number;
  ladders?: Record<string, number>;
  table?: number;
  seated?: boolean;
}

export interface EventView extends CupView {
  event: number;
  name: string;
  format: string;
  settings: Settings;
  organiser?: string;
  status: "open" | "running" | "finished" | "cancelled";
  ending?: string;
  paused?: boolean;
  round: number;
  rounds: number;
  due?: number;
  entered: number;
  capacity: number;
  tieBreaks?: string[];
  page: number;
  pages: number;
  standings?: EventEntrant[];
  boards?: EventBoard[];
  waiting?: EventEntrant[];
}

export interface EventSelf extends CupSelf {
  event: number;
  name: string;
  status: "open" | "running" | "finished" | "cancelled";
  round?: number;
  state?: string;
  crowded?: boolean;
  bye?: boolean;
  table?: number;
  opponent?: string;
  starts?: number;
  place?: number;
  points?: number;
  players?: number;
}

export interface EventTable extends MatchGame {
  name?: string;
  round?: number;
  match?: number;
  board: number;
  number?: number;
  games?: number;
}

export interface SeekRow extends Player, Settings {
  code: string;
}

export interface BotRow {
  nick: string;
  terms: Terms;
}

export interface ChallengeRow extends Settings {
  code: string;
  nick?: string;
  rating?: number;
  room: string;
  accepted?: boolean;
  state: "open" | "taken" | "declined";
  reason?: string;
  expires: number;
}

export interface Option {
  name: string;
  values: (string | number | boolean)[];
  unrated?: boolean;
  follows?: boolean;
}

export interface Prefs {
  noInvitations?: boolean;
  whispers?: "all" | "contacts" | "nobody";
  silent?: boolean;
  noCountdown?: boolean;
  look?: "wood" | "paper";
  confirm?: "touch" | "always" | "never";
  last?: Settings;
}

export interface Spec {
  game: string;
  opening: string;
  options?: Record<string, string | number | boolean>;
}

export interface TimeControl {
  minutes: number;
  increment: number;
  periods?: number;
  period?: number;
  days?: number;
}

export interface Player {
  nick: string;
  kind?: string;
  rating?: number;
  country?: string;
}

export interface Capture {
  move: number;
  points: string[];
}

export interface Marking {
  count: number[];
  accepted?: string[];
  amended?: boolean;
}

export interface Foul {
  kind: string;
  at: string;
  lines: string[][];
}

export interface CupView {
  closes?: number;
  qualifier?: number;
  deadlines?: boolean;
}

export interface EventEntrant extends Player {
  state?: string;
  place?: number;
  points?: number;
  tieBreaks?: number[];
}

export interface EventBoard extends MatchGame {
  board: number;
  first: string;
  second?: string;
  table?: number;
  code?: string;
  outcome?: string;
}

export interface CupSelf extends MatchGame {
  format?: string;
  score?: number;
  against?: number;
  awaited?: boolean;
  fate?: "through" | "out" | "cut";
}

export interface MatchGame {
  stage?: string;
  game?: number;
  phase?: string;
  deadline?: number;
}

export interface Terms {
  games: string[];
  openings?: string[];
  options?: Record<string, string[]>;
  minMinutes?: number;
  maxMinutes?: number;
}
