// Shrinks a chosen photo before it is sent: a phone's is larger than the hall takes, and slow to send.

// Twice the side that the hall keeps.
const SIDE = 640;

/** The middle square of a picture, upright. */
async function shrink(file: File): Promise<File> {
  const picture = await createImageBitmap(file);
  const side = Math.min(picture.width, picture.height);
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = "white"; // JPEG has no transparency
  pen.fillRect(0, 0, SIDE, SIDE);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, (picture.width - side) / 2, (picture.height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  picture.close();
  return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 })], file.name, {
    type: "image/jpeg",
  });
}

function shrinkBeforeSending(input: HTMLInputElement): void {
  let shrinking: Promise<void> | undefined;
  const begin = () => {
    const file = input.files?.[0];
    if (!file) return;
    const work = shrink(file)
      .then((small) => {
        if (input.files?.[0] !== file) return;
        const chosen = new DataTransfer();
        chosen.items.add(small);
        input.files = chosen.files;
      })
      .catch(() => undefined) // it is sent as it is, and the hall says what is wrong with it
      .finally(() => {
        if (shrinking === work) shrinking = undefined;
      });
    shrinking = work;
  };
  input.addEventListener("change", begin);
  begin(); // one may have been chosen before this script came
  input.form?.addEventListener("submit", (event) => {
    if (!shrinking) return;
    event.preventDefault();
    void shrinking.then(() => input.form?.requestSubmit(event.submitter));
  });
}

document.querySelectorAll<HTMLInputElement>('input[name="photo"]').forEach(shrinkBeforeSending);

export {};
