const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  minimise: "M6 18h12",
  maximise: "M5 5h14v14H5z",
  restore: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  rearrange: "M4 8h15l-4-4M20 16H5l4 4",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M14 5a2 2 0 100 4 2 2 0 000-4M10 15a2 2 0 100 4 2 2 0 000-4",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  takeback: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  draw: "M6 9h12M6 15h12",
  time: "M12 4a8 8 0 100 16 8 8 0 000-16M12 8v8M8 12h8",
  resign: "M6 21V4h12l-3 4.5 3 4.5H6",
  pass: "M5 12h13M13 6l6 6-6 6",
  stand: "M12 19V6M6 11l6-6 6 6",
  review: "M11 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M16 16l4 4",
  hint: "M9 17h6M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8",
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  numbers: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15",
  notes: "M6 4h12v16H6zM9 9h6M9 13h6M9 17h3",
  branch: "M4 12h6l4-6h6M10 12l4 6h6",
  bell: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4",
  lock: "M6 11h12v9H6zM9 11V8a3 3 0 016 0v3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
  pressed?: boolean;
  class?: string;
}

export function IconButton({ icon, label, pressed, class: more = "", ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button quiet ${more}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

/** One of the buttons under the clocks. A double click presses it once. */
export function Action({ icon, label, onClick, disabled }: ButtonProps) {
  return (
    <button type="button" class="action quiet" onClick={(event) => event.detail < 2 && onClick()} disabled={disabled}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
