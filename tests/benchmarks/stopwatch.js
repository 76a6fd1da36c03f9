// Times taps and frames from inside the page, for browser.py.
(() => {
  // A message posted from a frame's callback is handled once that frame has been painted.
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now());
        channel.port2.postMessage(null);
      }),
    );

  const replaced = (selector, old) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const found = document.querySelector(selector);
        if (!found || found === old) return;
        observer.disconnect();
        resolve(painted());
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });

  // The browser's own figure runs on until the frame is on the screen, but skips those under 16 ms.
  let slowest = 0;
  new PerformanceObserver((entries) => {
    for (const { interactionId, duration } of entries.getEntries()) {
      if (interactionId) slowest = Math.max(slowest, duration);
    }
  }).observe({ type: "event", durationThreshold: 16 });

  let tapped = null;
  let frames = null;

  window.stopwatch = {
    // The next tap is answered when a new element matches the selector, if there is one.
    expect(selector) {
      slowest = 0;
      tapped = new Promise((resolve) => {
        const time = async ({ timeStamp }) => {
          const moments = [painted()];
          if (selector) moments.push(replaced(selector, document.querySelector(selector)));
          resolve((await Promise.all(moments)).map((moment) => moment - timeStamp));
        };
        addEventListener("click", time, { capture: true, once: true });
      });
    },

    async read() {
      const moments = await tapped;
      await new Promise((resolve) => setTimeout(resolve, 200));
      return moments.map((ms) => Math.max(ms, slowest));
    },

    film() {
      const reel = (frames = []);
      const note = (moment) => reel.push(moment) && reel === frames && requestAnimationFrame(note);
      requestAnimationFrame(note);
    },

    cut() {
      const reel = frames;
      frames = null;
      return reel.slice(1).map((moment, place) => moment - reel[place]);
    },
  };
})();
