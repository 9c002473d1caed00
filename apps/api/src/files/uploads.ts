import { applyDecorators, Injectable } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { Request } from 'express';
import type { Part } from '#protocol';
import { invalidField } from '../common/index.js';
import { Content, HttpUrl, Nested, Returns, streamedBody, Text } from '../http/index.js';
import { uploadCutOff } from './file-errors.js';
import { type ArrivingFile, FileStore } from './file-store.js';
import { FileUrls } from './file-urls.js';
import { assertTakes, assertTakesFiles, essenceOf, mediaTypeOf, nameOrDefault } from './media-types.js';
import type { FileSender } from './stored-file.js';

/** What curl calls any body that it is told nothing about. */
const CURLS_DEFAULT = /^application\/x-www-form-urlencoded$/i;

export class UploadQuery {
  @Content({ optional: true, description: "The file's name." }) filename?: string;
}

export class UploadedPart {
  @HttpUrl({ description: 'Names the upload. It cannot be read until a task has it.' }) url!: string;
  @Content() filename!: string;
  @Text() mediaType!: string;
}

export class UploadView {
  @Nested(UploadedPart, { description: 'To put in a message or a reply, within a day.' }) part!: UploadedPart;
}

/** For a route whose body is a file. `http/json-body.ts` must know its path. */
export function TakesFile(summary: string): MethodDecorator {
  const body = ApiBody({ description: "The file's bytes.", schema: { type: 'string', format: 'binary' } });
  return applyDecorators(ApiConsumes('*/*'), body, Returns(201, summary, UploadView));
}

async function* contentOf(request: Request): AsyncGenerator<Uint8Array> {
  try {
    yield* streamedBody(request);
  } catch {
    throw uploadCutOff();
  }
}

/** Stores a file ahead of the message or the reply that will name it. */
@Injectable()
export class Uploads {
  constructor(
    private readonly store: FileStore,
    private readonly urls: FileUrls,
  ) {}

  /** `mediaType` is guessed from the name if it is left out. */
  async add(
    sender: FileSender,
    given: Partial<Omit<ArrivingFile, 'id'>> & Pick<ArrivingFile, 'content'>,
    typeField = 'mediaType',
  ): Promise<Part & UploadedPart> {
    if (!sender.answers) assertTakesFiles(sender.agent);
    const mediaType = mediaTypeOf(given.mediaType, given.filename ?? '', typeField);
    if (essenceOf(mediaType) === 'multipart/form-data') {
      throw invalidField(typeField, "is a form's. Send the file's own bytes as the body, as curl --data-binary does");
    }
    if (!sender.answers) assertTakes(sender.agent, mediaType);
    const filename = nameOrDefault(given.filename, mediaType);
    const { id } = await this.store.write(sender, { bytes: given.bytes, content: given.content, filename, mediaType });
    return { url: this.urls.forUpload(sender, id), filename, mediaType };
  }

  async receive(sender: FileSender, request: Request, { filename }: UploadQuery): Promise<UploadView> {
    const { 'content-type': type = '', 'content-length': length, 'content-encoding': encoding } = request.headers;
    if (encoding !== undefined && encoding !== 'identity') {
      throw invalidField('Content-Encoding', 'is not supported for a file. Send its own bytes');
    }
    const given = {
      filename,
      mediaType: type.replace(CURLS_DEFAULT, ''),
      bytes: length === undefined ? undefined : Number(length),
      content: contentOf(request),
    };
    return { part: await this.add(sender, given, 'Content-Type') };
  }
}
