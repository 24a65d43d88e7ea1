// Runs in the page before its own scripts: what a user does there, timed until the answer is painted.
{
  const frame = () => new Promise(requestAnimationFrame);
  // A task queued in a frame's callback runs once that frame is painted.
  const painted = () => frame().then(() => new Promise((resolve) => setTimeout(resolve)));
  const result = () => new Promise((resolve) => addEventListener("sumstep-result", resolve, { once: true }));
  const element = () => document.querySelector("sum-step");

  async function timed(action) {
    const [answered, start] = [result(), performance.now()];
    action();
    const { detail } = await answered;
    const solved = performance.now() - start;
    await painted();
    return { solved, painted: performance.now() - start, result: detail };
  }

  function enter(input, value) {
    input.value = value;
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }

  globalThis.bench = {
    firstResult: result()
      .then(painted)
      .then(() => performance.now()),

    async show(problem) {
      await painted();
      return timed(() => (element().problem = problem));
    },

    async moveBeta(value) {
      const cell = element().shadowRoot.querySelector('[data-id="input.beta[0]"]');
      await painted();
      return timed(() => enter(cell.querySelector("input") ?? cell, value));
    },

    /** Moves the first slider in each frame, and counts the answers. */
    async drag(frames) {
      const slider = element().shadowRoot.querySelector('input[type="range"]');
      const [least, step] = [Number(slider.value), Number(slider.step)];
      let answers = 0;
      addEventListener("sumstep-result", () => answers++);
      slider.focus();
      slider.dispatchEvent(new PointerEvent("pointerdown"));
      const start = await frame();
      let end;
      for (let i = 0; i < frames; i++) {
        enter(slider, least - step * (1 + (i % 10)));
        end = await frame();
      }
      return (1000 * answers) / (end - start);
    },
  };
}
