// A drawn plot as a file that needs no style sheet, always in the light colours.

const namespace = "http://www.w3.org/2000/svg";
const shapeStyles = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
];
const textStyles = ["font-family", "font-size", "font-weight", "paint-order"];

function standalone(plot: SVGSVGElement): SVGSVGElement {
  const copy = plot.cloneNode(true) as SVGSVGElement;
  const originals = plot.querySelectorAll("*");
  plot.classList.add("in-light");
  for (const [index, element] of [...copy.querySelectorAll("*")].entries()) {
    const original = originals[index];
    if (original instanceof HTMLCanvasElement) {
      const [holder, image] = [element.parentElement!, document.createElementNS(namespace, "image")];
      for (const { name, value } of holder.attributes) image.setAttribute(name, value);
      image.setAttribute("preserveAspectRatio", "none");
      image.setAttribute("href", original.toDataURL());
      holder.replaceWith(image);
    } else if (element.matches("path, circle, text")) {
      const computed = getComputedStyle(original);
      for (const name of element.matches("text") ? [...shapeStyles, ...textStyles] : shapeStyles) {
        element.setAttribute(name, computed.getPropertyValue(name));
      }
    }
    if (element.matches(".plot-tip, .handle-halo")) element.remove();
    element.removeAttribute("class");
  }
  plot.classList.remove("in-light");
  copy.removeAttribute("class");

  const { width, height } = plot.viewBox.baseVal;
  const paper = document.createElementNS(namespace, "rect");
  for (const element of [copy, paper]) {
    element.setAttribute("width", String(width));
    element.setAttribute("height", String(height));
  }
  paper.setAttribute("fill", "white");
  copy.prepend(paper);

  return copy;
}

export function svgFile(plot: SVGSVGElement): Blob {
  const text = new XMLSerializer().serializeToString(standalone(plot)).replace(/<!--.*?-->/g, "");
  return new Blob([text], { type: "image/svg+xml" });
}

/** Enough for a slide, or for print at 300 dots to the inch. */
const pngScale = 3;

export async function pngFile(plot: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svgFile(plot).text())}`;
  await image.decode().catch(() => {
    throw new Error("This page’s security policy does not let a PNG be drawn. Export the picture as SVG instead.");
  });
  const canvas = new OffscreenCanvas(image.width * pngScale, image.height * pngScale);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
