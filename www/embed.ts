import "./element/sum-step.ts";
