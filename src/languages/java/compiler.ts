import { join } from "node:path";
import { createInterface } from "node:readline";
import { GraderFault } from "../../model/errors.js";
import type { SourceFile } from "../../model/submission.js";
import { buildLimits, buildMilliseconds } from "../../sandbox/build-step.js";
import type { Machine } from "../../sandbox/machine.js";
import type { ProcessTree } from "../../sandbox/process-tree.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { Workspace } from "../../sandbox/workspace.js";

export interface Compiled {
  classes: { name: string; hasMain: boolean; bytes: Buffer }[];
  errors: { file: string; line: number; message: string }[];
}

/** Flags that make a short-lived JVM start quickly and keep to few threads. */
export const leanJvm: string[] = [
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-Xshare:auto",
  "-XX:ActiveProcessorCount=2",
  "-Xms16m",
];

interface Server {
  workspace: Workspace;
  tree: ProcessTree;
  replies: AsyncIterator<string>;
  complaint: string;
}

/** One confined compiler for a whole batch, started when first needed and again if it dies. */
export class JavaCompiler {
  private server?: Server;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly toolchain: Toolchain,
    private readonly machine: Machine,
  ) {}

  compile(sources: SourceFile[], flags: string[]): Promise<Compiled> {
    const result = this.turn.then(() => this.request(sources, flags));
    this.turn = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    await server?.workspace.close();
  }

  private async request(sources: SourceFile[], flags: string[]): Promise<Compiled> {
    this.server ??= this.start();
    const { server } = this;
    const fields = [String(flags.length), ...flags, ...sources.flatMap(({ path, text }) => [path, text])];
    server.tree.stdin?.write(`${fields.map((field) => Buffer.from(field).toString("base64")).join(" ")}\n`);
    const timer = setTimeout(server.tree.kill, buildMilliseconds);
    const reply = await Promise.race([server.replies.next(), server.tree.done.then(() => undefined)]);
    clearTimeout(timer);
    const [status, ...rest] = String(reply?.value ?? "")
      .split(" ")
      .map((field) => Buffer.from(field, "base64"));
    const triples = Array.from({ length: rest.length / 3 }, (_, index) => rest.slice(3 * index, 3 * index + 3));
    if (String(status) === "ok") {
      const classes = triples.map(([name, main, bytes = Buffer.alloc(0)]) => ({
        name: String(name),
        hasMain: String(main) === "main",
        bytes,
      }));
      return { classes, errors: [] };
    }
    if (String(status) === "errors" && triples.length > 0) {
      const errors = triples.map(([file, line, message]) => ({
        file: String(file),
        line: Number(line),
        message: String(message),
      }));
      return { classes: [], errors };
    }
    await this.close();
    throw new GraderFault(
      `the Java compiler stopped: ${server.complaint.trim().split("\n")[0] || "it ran out of time or memory"}`,
    );
  }

  private start(): Server {
    const { toolchain, machine } = this;
    const workspace = machine.newWorkspace();
    const folder = workspace.folder("compiler");
    const flags = [...leanJvm, "-XX:TieredStopAtLevel=1", "-Xmx1g", "-Xss16m", "-Xmn64m", "-Xms128m"];
    const tree = workspace.start([toolchain.program, ...flags, join(machine.scratch.tools, "java", "Compiler.java")], {
      toolchain,
      readable: [],
      writable: [],
      cwd: folder,
      temp: folder,
      limits: { ...buildLimits, cpuSeconds: undefined },
    });
    const server = { workspace, tree, replies: createInterface(tree.stdout)[Symbol.asyncIterator](), complaint: "" };
    tree.stderr.setEncoding("utf8").on("data", (text: string) => {
      server.complaint = (server.complaint + text).slice(0, 2000);
    });
    return server;
  }
}
