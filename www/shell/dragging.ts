/** Gives `surface` the class "dragging" while files are held over it. */
export function markDragging(surface: HTMLElement): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // It repeats for as long as the drag lasts, whereas dragleave also fires between children.
  surface.addEventListener("dragover", ({ dataTransfer }) => {
    if (!dataTransfer?.types.includes("Files")) return;
    surface.classList.add("dragging");
    clearTimeout(timer);
    timer = setTimeout(() => surface.classList.remove("dragging"), 400);
  });
}
