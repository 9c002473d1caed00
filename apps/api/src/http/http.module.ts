import { Global, Module } from '@nestjs/common';
import { ErrorFilter } from './error.filter.js';
import { RequestLog } from './request-log.js';

@Global()
@Module({ providers: [ErrorFilter, RequestLog], exports: [ErrorFilter, RequestLog] })
export class HttpModule {}
