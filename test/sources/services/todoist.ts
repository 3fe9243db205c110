import { startService } from "./service.ts";

const nulls = (names) => Object.fromEntries(names.split(" ").map((name) => [name, null]));

const ITEM = {
  ...nulls("section_id parent_id added_by_uid assigned_by_uid responsible_uid deadline duration due"),
  ...nulls("added_at completed_at updated_at"),
  ...{
    user_id: "u1",
    project_id: "project-0",
    labels: [],
    description: "",
    priority: 1,
    child_order: 1,
    day_order: -1,
  },
  ...{ checked: false, is_deleted: false, is_collapsed: false },
};

const PROJECT = {
  ...nulls("created_at updated_at parent_id"),
  ...{ color: "grey", view_style: "list", description: "", child_order: 1, default_order: 1, can_assign_tasks: false },
  ...{
    is_archived: false,
    is_deleted: false,
    is_favorite: false,
    is_frozen: false,
    is_collapsed: false,
    is_shared: false,
  },
};

export const failure = (http_code, error, error_extra = {}) => ({
  http_code,
  error,
  error_extra,
  error_code: 0,
  error_tag: "",
});

/** Todoist's API v1: incremental syncs, and commands that run once for each uuid. It holds `taskLimit` tasks. */
export async function startTodoist(world) {
  const state = { token: "todoist-token-0001", items: [], projects: [], repeatsMapping: true, taskLimit: Infinity };
  const ran = new Map();
  let version = 0;

  const touch = (thing, values) => Object.assign(thing, values, { version: ++version });
  const adder = (list, kind, usual) => (values) =>
    touch(list[list.push({ ...usual, id: `${kind}-${list.length}` }) - 1], values);
  const addItem = adder(state.items, "item", ITEM);
  const addProject = adder(state.projects, "project", PROJECT);
  addProject({ name: "Inbox", inbox_project: true });

  const withDue = ({ due, ...rest }) => ({
    ...rest,
    ...(due !== undefined && { due: due && { is_recurring: false, string: "", ...due } }),
  });
  const EDITS = {
    item_update: (_, args) => withDue(args),
    item_move: (_, { project_id }) => ({ project_id }),
    item_close: ({ due }) =>
      due?.is_recurring
        ? { due: { ...due, date: new Date(Date.parse(due.date) + 86_400_000).toISOString().slice(0, 10) } }
        : { checked: true },
    item_uncomplete: () => ({ checked: false }),
    item_delete: () => ({ is_deleted: true }),
  };

  function run({ type, args, temp_id }) {
    if (type === "item_add" && state.items.length >= state.taskLimit) {
      return { status: failure(403, "Maximum number of items per user project limit reached") };
    }
    if (type === "item_add") return { mapping: { [temp_id]: addItem(withDue(args)).id } };
    if (type === "project_add") return { mapping: { [temp_id]: addProject(args).id } };
    const item = state.items.find(({ id, is_deleted }) => id === args.id && !is_deleted);
    if (!item) return { status: failure(404, "Item not found") };
    touch(item, EDITS[type](item, args));
    return {};
  }

  function sync({ commands = [], sync_token = "*", resource_types = [] }) {
    const full_sync = sync_token === "*";
    const reply = { full_sync, sync_status: {}, temp_id_mapping: {} };
    for (const command of commands) {
      const isRepeat = ran.has(command.uuid);
      if (!isRepeat) ran.set(command.uuid, run(command));
      const { status = "ok", mapping } = ran.get(command.uuid);
      reply.sync_status[command.uuid] = status;
      if (!isRepeat || state.repeatsMapping) Object.assign(reply.temp_id_mapping, mapping);
    }
    const isListed = (each) => (full_sync ? !each.checked && !each.is_deleted : each.version > Number(sync_token));
    for (const type of resource_types) {
      reply[type] = type === "user" ? { id: "u1", email: "octo@example.com" } : state[type].filter(isListed);
    }
    return { ...reply, sync_token: String(version) };
  }

  const service = await startService(world, ({ path, headers, query, json }) => {
    if (headers.authorization !== `Bearer ${state.token}`) return { status: 401, body: failure(401, "Unauthorized") };
    if (path.endsWith("/sync")) return { body: sync(json) };
    // One to a page, which the API is free to do.
    const at = Number(query.cursor ?? 0);
    return { body: { results: [state.projects[at]], next_cursor: state.projects[at + 1] ? String(at + 1) : null } };
  });

  return Object.assign(state, service, { name: "todoist", addItem, addProject, touch });
}
