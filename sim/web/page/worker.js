// The web worker that plays the fights for fights.js. Seeds count from 1, as in `dot64-sim run`.

/** @param {MessageEvent<FightRequest>} event */
onmessage = async ({ data: { wasm, setup, count } }) => {
  try {
    await wasm_bindgen({ module_or_path: wasm });
    const fights = new wasm_bindgen.Fights(setup);
    for (let seed = 1; seed <= count; seed++) postMessage(JSON.parse(fights.play(seed)));
  } catch (error) {
    postMessage(error instanceof Error ? error.message : String(error));
  }
};
