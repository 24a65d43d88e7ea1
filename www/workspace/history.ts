const depth = 100;

/** A value with undo and redo. */
export class History<T> {
  private past: T[] = [];
  private future: T[] = [];
  private openKey?: string;

  constructor(public present: T) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes with the same `key`, such as the keystrokes in one cell, are undone together until `seal`. */
  push(value: T, key?: string): void {
    if (key === undefined || key !== this.openKey) this.past = [...this.past.slice(1 - depth), this.present];
    this.present = value;
    this.future = [];
    this.openKey = key;
  }

  seal(): void {
    this.openKey = undefined;
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }

  private step(from: T[], to: T[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.present);
    this.present = value;
    this.seal();
  }
}
