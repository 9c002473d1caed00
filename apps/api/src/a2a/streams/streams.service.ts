import { Injectable } from '@nestjs/common';
import { isFinished, isSettled, type Task, type TaskState, type TaskUpdate } from '#protocol';
import { ReadAnswers, SendService } from '../../inbox/index.js';
import { type TaskSnapshot, TasksService, unsupportedOperation, type WireObject } from '../../tasks/index.js';
import { type AddressCall, keyOf } from '../address-call.js';
import { AddressService } from '../address.service.js';
import { StreamPlaces } from './stream-places.js';
import { StreamedAnswer } from './streamed-answer.js';
import { assertStreams, TaskFollower } from './task-follower.js';

/** A task as it stands, and then what happens to it. */
export interface TaskStream {
  task: Task;
  /** In batches, each read only when it is asked for. They end with the call, and throw if access does. */
  updates: AsyncIterable<TaskUpdate[]>;
}

/** The two streaming operations. */
@Injectable()
export class StreamsService {
  private readonly places = new StreamPlaces();

  constructor(
    private readonly address: AddressService,
    private readonly sends: SendService,
    private readonly tasks: TasksService,
    private readonly readAnswers: ReadAnswers,
    private readonly follower: TaskFollower,
  ) {}

  async sendMessage(call: AddressCall, params: WireObject): Promise<TaskStream> {
    const { sent, shape } = this.address.readSend(call, params);
    assertStreams(call.agent);
    // First, because a caller that is refused its stream must not have left a message.
    const abort = this.takePlace(call);
    return this.follow(call, abort, await this.sends.send(sent, shape), isSettled);
  }

  async subscribe(call: AddressCall, params: WireObject): Promise<TaskStream> {
    assertStreams(call.agent);
    const key = keyOf(call, params.requiredId('id'));
    const abort = this.takePlace(call);
    const snapshot = await this.tasks.snapshot(key);
    if (isFinished(snapshot.task.status.state)) {
      throw unsupportedOperation('That task is finished, so nothing more will happen to it. Read it with GetTask.');
    }
    return this.follow(call, abort, snapshot, isFinished);
  }

  /** Throws if the caller has too many streams. The place is given back when the returned signal aborts. */
  private takePlace(call: AddressCall): AbortSignal {
    const abort = call.abort();
    if (!abort.aborted) abort.addEventListener('abort', this.places.take(call.caller?.id, call.network()));
    return abort;
  }

  private async follow(
    call: AddressCall,
    abort: AbortSignal,
    snapshot: TaskSnapshot,
    endsAt: (state: TaskState) => boolean,
  ): Promise<TaskStream> {
    const task = await this.readAnswers.shown(call.caller, snapshot);
    const updates = this.follower.updates({
      call,
      abort,
      task: { ...keyOf(call, task.id), contextId: task.contextId },
      seq: snapshot.lastSeq,
      answer: new StreamedAnswer(task),
      endsAt,
      isOver: endsAt(task.status.state),
    });
    return { task, updates };
  }
}
