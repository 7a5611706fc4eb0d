import type { Program } from "../model/transcript.js";
import type { Patience } from "./patience.js";
import type { Runnable, Way } from "./runnable.js";

/** The program as an assignment's `probe` and `explore` get it, which decide for themselves what to run. */
export function steerable(program: Runnable, patience: Patience, careful: boolean): Program {
  let way: Way = careful || !program.ways.includes("quick") ? "typed" : "quick";
  return {
    async play(script) {
      if (patience.grants === "none") return { turns: [{ printed: "" }], ending: "timed-out", stderr: "" };
      const brief = patience.grants === "brief";
      let run = await program.run(script, { way, brief });
      if (run.waste && run.warm) {
        way = "typed";
        run = await program.run(script, { way, brief });
      }
      patience.spend([run]);
      return run;
    },
  };
}
