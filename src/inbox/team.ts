/** The default team's name, and the pattern for the names of teams and agents. */

/** The team of everyone who uses no team server. A personal server shares it with the agents on its machine. */
export const LOCAL_TEAM = "local";

/** What a team or an agent may be called. */
export const NAME = /^[\w.-]{1,256}$/;
