/** A short guided lesson: prose and live examples by turns, then questions on the ideas. */
export interface Lesson {
  title: string;
  summary: string;
  parts: LessonPart[];
  questions: IdeaQuestion[];
}

export interface LessonPart {
  heading: string;
  paragraphs: string[];
  /** Something to do with the example, and what to look for. */
  task: string;
  /** The id of a built-in example. */
  example: string;
  /** Whether the example shows its steps, and not only its answer and picture. */
  showsSteps?: boolean;
  /** Whether it shows all its inputs, and not only its sliders. */
  showsInputs?: boolean;
}

export interface IdeaQuestion {
  prompt: string;
  /** Each option says why it is right or wrong. */
  options: { text: string; reason: string; isRight?: true }[];
}
