import { useEffect, useRef } from "preact/hooks";

/** Warnings that come into view with each new list, since what caused them may be a screen away. */
export function Notices({ texts }: { texts: readonly string[] }) {
  const first = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    first.current?.scrollIntoView({ block: "nearest" });
  }, [texts]);
  return (
    <>
      {texts.map((text, i) => (
        <p key={text} ref={i === 0 ? first : undefined} class="notice warning" role="alert">
          {text}
        </p>
      ))}
    </>
  );
}
