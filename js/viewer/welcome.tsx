// The page before it has a folder.

import { useEffect, useRef, useState } from "preact/hooks";
import { folderSource, loadEngine } from "./folder.ts";
import type { Failure, Source } from "./source.ts";
import { Trouble } from "./parts.tsx";
import { dropped, picked } from "./tree.ts";

export function Welcome({ onOpen }: { onOpen: (source: Source) => void }) {
  const [error, setError] = useState<Failure>();
  const input = useRef<HTMLInputElement>(null);
  const refuse = (message: string, hint: string) => setError({ kind: "usage", message, hint });
  useEffect(() => {
    loadEngine().catch(() => refuse("This browser cannot run the engine.", "Update it, or use `plankeep view`."));
  }, []);
  const drop = async (event: DragEvent) => {
    event.preventDefault();
    const tree = await dropped(event.dataTransfer?.items[0]).catch(() => undefined);
    if (tree) onOpen(folderSource(tree));
    else refuse("That is not a folder that this page can read.", "Drop the folder at the top of your project.");
  };
  return (
    <div class="welcome" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <div class="target">
        <h1>Drop a project folder here</h1>
        <p class="quiet">Its plans are read in this page. Nothing is uploaded, and nothing is changed.</p>
        <button class="primary" onClick={() => input.current?.click()}>
          Choose a folder
        </button>
        <input
          ref={input}
          type="file"
          hidden
          {...{ webkitdirectory: true }}
          onChange={(event) => onOpen(folderSource(picked(event.currentTarget.files ?? [])))}
        />
        <Trouble error={error} />
        <p class="quiet">
          To follow a plan live and approve it, run <code>plankeep view</code>.
        </p>
      </div>
    </div>
  );
}
