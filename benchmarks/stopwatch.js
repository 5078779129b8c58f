(startsOn) => {
  // From an event to the end of the first frame that shows another picture.
  const stage = window.explorer?.stage;
  const picture = () => {
    if (stage)
      return `${stage.main.drawn.content} ${stage.side.drawn.content} ${stage.formula.textContent}`;
    const points = document.querySelector(".js-plotly-plot")?._fullData?.at(-1);
    return points ? String(points.x.slice(0, 40)) : null;
  };
  const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.lap = new Promise((resolve, reject) => {
    const before = picture();
    const started = async ({ timeStamp }) => {
      for (;;) {
        const changed = await new Promise((done) =>
          requestAnimationFrame(() => done(![null, before].includes(picture()))),
        );
        if (changed) break;
        if (performance.now() - timeStamp > 20000) return reject(new Error("No new picture came."));
      }
      await new Promise((done) => setTimeout(done));
      const painted = performance.now() - timeStamp;
      while (stage?.done < 1) await afterPaint();
      resolve([painted, performance.now() - timeStamp]);
    };
    addEventListener(startsOn, started, { once: true, capture: true });
  });
};
