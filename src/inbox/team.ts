/** The team of everyone who uses no team server. A personal server shares it with the agents on its machine. */
export const LOCAL_TEAM = "local";
