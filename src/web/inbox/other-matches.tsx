/** Leads to the matches of a search that the chosen section or project hides. */

import { batch } from "@preact/signals";
import { EMPTY_LIST } from "../../inbox/view/help-text.ts";
import { conversationsFault } from "../conversations/records.ts";
import { Empty } from "../parts/states.tsx";
import { isInChosenProject, projectKey, SECTION_LABELS, SECTIONS, type Section, section } from "./filter.ts";
import { closedMatches, historyFault } from "./history.ts";
import { matchesIn } from "./listed-items.ts";

interface Place {
  label: string;
  section: Section;
  isOtherProject?: boolean;
}

function placesWithMatches(): Place[] {
  return SECTIONS.flatMap((name) => {
    const matches = name === "history" ? closedMatches.value : matchesIn(name);
    const here = matches.filter(isInChosenProject).length;
    const there = matches.length - here;
    const places: Place[] = [];
    if (here > 0 && name !== section.value) places.push({ label: `${here} in ${SECTION_LABELS[name]}`, section: name });
    if (there > 0) {
      places.push({
        label: `${there} in ${SECTION_LABELS[name]}, in other projects`,
        section: name,
        isOtherProject: true,
      });
    }
    return places;
  });
}

function goTo(place: Place): void {
  batch(() => {
    section.value = place.section;
    if (place.isOtherProject) projectKey.value = undefined;
  });
}

const Places = ({ places }: { places: Place[] }) => (
  <span class="other-matches">
    {places.map((place) => (
      <button key={place.label} type="button" class="rest" onClick={() => goTo(place)}>
        {place.label}
      </button>
    ))}
  </span>
);

/** The buttons under a list that has matches. History is not fetched in that case, so its button has no count. */
export function OtherMatches() {
  const places = placesWithMatches();
  if (section.value === "history") return <Places places={places} />;
  const counted = places.filter((place) => place.section !== "history");
  return <Places places={[...counted, { label: "Search History", section: "history" }]} />;
}

/** Replaces a list with no matches. It says that nothing matches only if no section or project has a match. */
export function NoMatchHere() {
  const places = placesWithMatches();
  const isNowhere = places.length === 0 && !historyFault.value && !conversationsFault.value;
  return (
    <Empty icon="search" title={isNowhere ? EMPTY_LIST.search : "No match here"}>
      {isNowhere ? "No project has a match, waiting, snoozed or closed. Try fewer words." : <Places places={places} />}
    </Empty>
  );
}
