// Lets a test call the engine and the storage directly.
import * as bulk from "../../../www/engine/bulk.ts";
import * as client from "../../../www/engine/client.ts";
import * as autosave from "../../../www/storage/autosave.ts";
import * as files from "../../../www/storage/files.ts";
import * as link from "../../../www/storage/link.ts";

/** What a promise comes to, as data that can leave the page. */
const outcome = (promise) =>
  promise.then(
    (value) => (value === client.superseded ? "superseded" : value),
    (error) => ({ name: error.name, ...error.toJSON() }),
  );

window.plumbing = { ...bulk, ...client, ...autosave, ...files, ...link, outcome };
