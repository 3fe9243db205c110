import { countsOf } from "../../inbox/view/view.ts";
import { now } from "../clock.ts";
import { Chip } from "../parts/chip.tsx";
import { KeysChip } from "../parts/keys-chip.tsx";
import { openHelp } from "./keys.tsx";
import { chosenProjects, projectKey, SHELVES, shelf } from "./list.ts";
import { nameOnPage } from "./names.ts";
import { projects } from "./projects.ts";

/** A rail on a desktop, and one row to swipe on a phone. */
export function Filters() {
  const counts = countsOf(
    chosenProjects.value.flatMap(({ inbox }) => inbox?.items ?? []),
    now.value,
  );
  const tallies = { ...counts, history: 0 };
  const all = (projects.value ?? [])
    .map(({ project, inbox }) => ({
      ...project,
      name: nameOnPage(project),
      ...countsOf(inbox?.items ?? [], now.value),
    }))
    .sort((a, b) => Number(b.waiting > 0) - Number(a.waiting > 0) || a.name.localeCompare(b.name));

  return (
    <nav class="filters" aria-label="Filters">
      {(Object.keys(SHELVES) as (keyof typeof SHELVES)[]).map((name) => (
        <Chip
          key={name}
          label={SHELVES[name]}
          count={tallies[name]}
          isOn={shelf.value === name}
          onPress={() => (shelf.value = name)}
        />
      ))}
      {(all.length > 1 || projectKey.value) && (
        <>
          <span class="divider">Projects</span>
          {all.map(({ key, name, path, waiting, blocking }) => (
            <Chip
              key={key}
              label={name}
              title={path}
              count={waiting}
              isUrgent={blocking > 0}
              isOn={projectKey.value === key}
              onPress={() => (projectKey.value = projectKey.value === key ? undefined : key)}
            />
          ))}
        </>
      )}
      <KeysChip onPress={openHelp} />
    </nav>
  );
}
