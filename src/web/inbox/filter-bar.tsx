/** Draws the buttons that choose the inbox's section and project. */
import { allAgents } from "../conversations/listed.ts";
import { Chip } from "../parts/chip.tsx";
import { useFrozen } from "../parts/frozen.ts";
import { KeysChip } from "../parts/keys-chip.tsx";
import { isPageInUse } from "../parts/page-use.ts";
import { countsIn } from "./counts.ts";
import { isInChosenProject, projectKey, SECTION_LABELS, SECTIONS, type Section, section } from "./filter.ts";
import { openKeyLegend } from "./keys.ts";
import { knownProjects, nameOnPage } from "./names.ts";
import { sortRows } from "./rows.ts";

/** Choosing the section that is shown already sorts it again. */
function chooseSection(name: Section): void {
  if (section.value === name) sortRows();
  else section.value = name;
}

/** The buttons that choose a section and a project: a column on a desktop, and one row to swipe on a phone. */
export function FilterBar() {
  const agents = allAgents.value.filter(isInChosenProject).length;
  const sectionCounts = { ...countsIn(isInChosenProject), agents, history: 0 };
  const all = knownProjects.value.map(({ project }) => ({
    ...project,
    name: nameOnPage(project),
    ...countsIn((each) => each.project.key === project.key),
  }));
  // Projects with waiting items come first, but none changes place while the person is using the page.
  const keysWithWaitingItems = useFrozen(
    new Set(all.filter(({ waiting }) => waiting > 0).map(({ key }) => key)),
    isPageInUse.value,
  );
  all.sort(
    (a, b) =>
      Number(keysWithWaitingItems.has(b.key)) - Number(keysWithWaitingItems.has(a.key)) || a.name.localeCompare(b.name),
  );

  return (
    <nav class="filters" aria-label="Filters">
      {SECTIONS.map((name) => (
        <Chip
          key={name}
          label={SECTION_LABELS[name]}
          count={sectionCounts[name]}
          isOn={section.value === name}
          onPress={() => chooseSection(name)}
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
      <KeysChip onPress={openKeyLegend} />
    </nav>
  );
}
