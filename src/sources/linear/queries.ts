/** Every GraphQL document that is sent. All but LABELS use only the fields that Linear's SDK publishes. */

export const VIEWER = "query Viewer { viewer { id name organization { name urlKey } } }";

/** Both lists in one request. Each drops out once it has been read to its end. */
export const INBOX = `query Inbox(
  $withNotifications: Boolean!, $notificationsAfter: String, $notifications: NotificationFilter, $archived: Boolean!,
  $withIssues: Boolean!, $issuesAfter: String, $issues: IssueFilter
) {
  notifications(first: 100, after: $notificationsAfter, filter: $notifications, includeArchived: $archived)
    @include(if: $withNotifications) {
    pageInfo { hasNextPage endCursor }
    nodes {
      id type createdAt readAt archivedAt snoozedUntilAt
      ... on IssueNotification { issue { id identifier title url } comment { body } }
      ... on ProjectNotification { project { name url } document { title url } projectUpdate { url } comment { body } }
      ... on InitiativeNotification { initiative { name url } document { title url } initiativeUpdate { url } comment { body } }
      ... on DocumentNotification { documentId }
      ... on CustomerNotification { customer { name url } }
      ... on CustomerNeedNotification { relatedIssue { title url } relatedProject { name url } }
      ... on ProductAnnouncementNotification { productAnnouncement { title } }
      ... on WorkflowDefinitionNotification { workflowDefinition { name } }
    }
  }
  issues(first: 100, after: $issuesAfter, filter: $issues) @include(if: $withIssues) {
    pageInfo { hasNextPage endCursor }
    nodes { id identifier title description url priority dueDate state { type } project { name } }
  }
}`;

export const DOCUMENTS = `query Documents($ids: [ID!]) {
  documents(first: 100, filter: { id: { in: $ids } }, includeArchived: true) { nodes { id title url } }
}`;

/** Nothing else names a pull request, a post or an alert. Linear serves these fields, but calls them internal. */
export const LABELS = `query Labels($ids: [ID!]) {
  notifications(first: 100, filter: { id: { in: $ids } }, includeArchived: true) { nodes { id title subtitle url } }
}`;

export const ISSUE = `query Issue($id: String!) {
  issue(id: $id) { identifier completedAt canceledAt updatedAt state { type } }
}`;

export const STATES = `query States($id: String!, $type: String!) {
  issue(id: $id) { team { states(filter: { type: { eq: $type } }) { nodes { id position } } } }
}`;

export const PROJECTS = `query Projects($name: String!) {
  projects(first: 2, filter: { name: { eqIgnoreCase: $name } }) { nodes { id } }
}`;

export const READ = `mutation Read($input: NotificationEntityInput!, $readAt: DateTime!) {
  done: notificationMarkReadAll(input: $input, readAt: $readAt) { success }
}`;

export const ARCHIVE = `mutation Archive($input: NotificationEntityInput!) {
  done: notificationArchiveAll(input: $input) { success }
}`;

export const SNOOZE = `mutation Snooze($input: NotificationEntityInput!, $until: DateTime!) {
  done: notificationSnoozeAll(input: $input, snoozedUntilAt: $until) { success }
}`;

export const UPDATE_ONE = `mutation UpdateOne($id: String!, $input: NotificationUpdateInput!) {
  done: notificationUpdate(id: $id, input: $input) { success }
}`;

export const ARCHIVE_ONE = "mutation ArchiveOne($id: String!) { done: notificationArchive(id: $id) { success } }";

export const UNSUBSCRIBE = "mutation Unsubscribe($id: String!) { done: issueUnsubscribe(id: $id) { success } }";

export const UPDATE = `mutation Update($id: String!, $input: IssueUpdateInput!) {
  done: issueUpdate(id: $id, input: $input) { success }
}`;
