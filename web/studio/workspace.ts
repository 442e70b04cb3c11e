// The project that is open: the one copy of its files that the editor, the workers and the storage all follow.

/** A text, or the bytes of an image. */
export type Contents = string | Uint8Array;

export interface Project {
  /** The name of the file that includes the others. */
  main: string;
  /** By path within the project's folder. */
  files: Map<string, Contents>;
}

export class Workspace implements Project {
  main = "";
  files = new Map<string, Contents>();
  /** It grows with each change, so that an answer about older text can be told and dropped. */
  version = 0;
  #openListeners: (() => void)[] = [];
  #changeListeners: ((name: string) => void)[] = [];

  onOpen(listener: () => void): void {
    this.#openListeners.push(listener);
  }

  onChange(listener: (name: string) => void): void {
    this.#changeListeners.push(listener);
  }

  open({ main, files }: Project): void {
    this.main = main;
    this.files = new Map(files);
    this.version++;
    for (const listener of this.#openListeners) listener();
  }

  /** Writes a file, or removes it if there are no contents. */
  write(name: string, contents: Contents | null): void {
    if (contents === null) this.files.delete(name);
    else this.files.set(name, contents);
    this.version++;
    for (const listener of this.#changeListeners) listener(name);
  }

  text(name: string): string {
    const contents = this.files.get(name);
    return typeof contents === "string" ? contents : "";
  }

  copy(): Project {
    return { main: this.main, files: new Map(this.files) };
  }

  /** The main file's name without its ending, after which tests are named. */
  get stem(): string {
    return this.main.replace(/\.toml$/i, "");
  }

  /** `start + end`, with a number between them if that name is taken. */
  freeName(start: string, end: string): string {
    let name = start + end;
    for (let number = 2; this.files.has(name); number++) name = `${start}-${number}${end}`;
    return name;
  }
}
