/** Every call over HTTP now goes through the SDK. */
export const shortcut = async (..._: unknown[]): Promise<Response | undefined> => undefined;
