import { HttpUrl, Text } from '../../http/index.js';
import { GivenPassword } from '../sign-in/sign-in.dto.js';

export class LinkSso {
  @GivenPassword() currentPassword!: string;
}

export class FinishSso {
  @Text({ max: 2000, description: 'From the call that began it.' }) attempt!: string;
  @Text({ max: 16_000, description: 'Of the URL to which the provider sent the browser back.' }) query!: string;
}

export class SsoAttemptView {
  @HttpUrl({ description: 'Where to send the browser.' }) url!: string;
  @Text({ description: 'To keep until the browser is back, within 15 minutes.' }) attempt!: string;
}
