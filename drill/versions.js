const partIn03 = ({ text, raw, url, filename, mediaType }) =>
  text === undefined
    ? { kind: 'file', file: { bytes: raw, uri: url, name: filename, mimeType: mediaType } }
    : { kind: 'text', text };

const partFrom03 = ({ text, file }) =>
  file ? { raw: file.bytes, url: file.uri, filename: file.name, mediaType: file.mimeType } : { text };

const withPartsFrom03 = ({ kind: _kind, parts, ...rest }) => ({ ...rest, parts: parts.map(partFrom03) });
const messageFrom03 = (message) => ({ ...withPartsFrom03(message), role: `ROLE_${message.role.toUpperCase()}` });

export const stateFrom03 = (state) => `TASK_STATE_${state.toUpperCase().replace('-', '_')}`;

function taskFrom03({ kind: _kind, status, history, artifacts, ...rest }) {
  return {
    ...rest,
    status: { ...status, state: stateFrom03(status.state), message: status.message && messageFrom03(status.message) },
    history: history?.map(messageFrom03),
    artifacts: artifacts?.map(withPartsFrom03),
  };
}

/** How each version of A2A words a call. `taskIn` gives a result's task in the form of 1.0. */
export const VERSIONS = {
  '1.0': {
    headers: { 'a2a-version': '1.0' },
    methods: { send: 'SendMessage', get: 'GetTask', cancel: 'CancelTask' },
    sendParams: (message, { waits, push }) => ({
      message: { ...message, role: 'ROLE_USER' },
      configuration: { returnImmediately: !waits, taskPushNotificationConfig: push },
    }),
    taskIn: (result) => result.task ?? result,
  },
  0.3: {
    headers: {},
    methods: { send: 'message/send', get: 'tasks/get', cancel: 'tasks/cancel' },
    sendParams: (message, { waits, push }) => ({
      message: { ...message, kind: 'message', role: 'user', parts: message.parts.map(partIn03) },
      configuration: { blocking: Boolean(waits), pushNotificationConfig: push },
    }),
    taskIn: taskFrom03,
  },
};

/** `verb` is `send`, `get` or `cancel`. Resolves with `task` or `error`, or with neither if a call made `once` broke. */
export async function callAgent(line, { handle, token, version = '1.0', how = 'insist', onCut }, verb, params) {
  const { headers, methods, taskIn } = VERSIONS[version];
  const request = { jsonrpc: '2.0', id: 1, method: methods[verb], params };
  const { body, startedAt } = (await line[how](`/a/${handle}`, token, request, { headers, onCut })) ?? {};
  return { task: body?.result && taskIn(body.result), error: body?.error, startedAt };
}
