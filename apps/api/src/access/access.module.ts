import { Global, Module } from '@nestjs/common';
import { Reach } from './reach.js';

@Global()
@Module({ providers: [Reach], exports: [Reach] })
export class AccessModule {}
