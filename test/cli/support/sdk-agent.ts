import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';

/**
 * An agent on the official SDK's own server. `behave` gets each message, and the means to answer it.
 * `guard` sees each request first, and returns true if it has answered it.
 */
export async function startSdkAgent(
  behave,
  { streaming = true, port = 0, version = '1.0', pushNotifications = false, skills = [], guard = undefined } = {},
) {
  const received = [];
  const canceled = [];
  const authorizations = [];
  const calls = [];
  const app = express();
  const server = app.listen(port, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  const executor = {
    async execute({ taskId, contextId, userMessage, task }, bus) {
      const message = Message.toJSON(userMessage);
      received.push(message);
      const submitted = { id: taskId, contextId, status: { state: 'TASK_STATE_SUBMITTED' } };
      await behave({
        text: message.parts.map((part) => part.text).join(''),
        message,
        isFollowUp: task !== undefined,
        begin: () => bus.publish(AgentEvent.task(task ?? Task.fromJSON(submitted))),
        say: (text) => bus.publish(AgentEvent.message(Message.fromJSON({ ...agentMessage(text), contextId }))),
        status: (state, text?) => bus.publish(statusEvent({ taskId, contextId }, state, text)),
        artifact(text, flags = {}) {
          const event = { taskId, contextId, artifact: { artifactId: 'result', parts: partsOf(text) }, ...flags };
          bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(event)));
        },
      });
    },
    async cancelTask(taskId, bus) {
      canceled.push(taskId);
      bus.publish(
        statusEvent(
          received.find((message) => message.taskId === taskId),
          'CANCELED',
        ),
      );
    },
  };
  const card = AgentCard.fromJSON({
    name: 'Private agent',
    description: 'Runs where nobody can reach it.',
    version: '1.0.0',
    supportedInterfaces: [{ url: `${url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: version }],
    capabilities: { streaming, pushNotifications },
    skills,
  });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  const legacyCompat = { enabled: version === '0.3' };
  app.use(express.json({ limit: '50mb' }), async (request, response, next) => {
    if (request.headers.authorization) authorizations.push(request.headers.authorization);
    if (request.body?.method) calls.push(request.body.method);
    if (!(await guard?.(request, response))) next();
  });
  app.use('/.well-known/agent-card.json', agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }));
  app.use('/rpc', jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat }));

  const stop = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  return { url, port: server.address().port, received, canceled, authorizations, calls, stop };
}

const partsOf = (content) => (typeof content === 'string' ? [{ text: content }] : content);

function agentMessage(text) {
  return { messageId: randomUUID(), role: 'ROLE_AGENT', parts: partsOf(text) };
}

function statusEvent({ taskId, contextId }, state, text?) {
  const status = {
    state: `TASK_STATE_${state}`,
    message: text && agentMessage(text),
    timestamp: new Date().toISOString(),
  };
  return AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status }));
}
