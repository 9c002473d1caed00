import { Handle, Id, Nested, Time } from '../../http/index.js';
import { GuestIdentity } from './guest-identity.js';
import type { Guest } from './guest.entity.js';

export class UpdateGuest {
  @Nested(GuestIdentity, { optional: true, nullable: true, description: 'Whose JWTs count as this guest.' })
  identity?: GuestIdentity | null;
}

export class CreateGuest extends UpdateGuest {
  @Handle() handle!: string;
}

export class GuestView {
  @Id() id!: string;
  @Handle() handle!: string;
  @Nested(GuestIdentity, { nullable: true }) identity!: GuestIdentity | null;
  @Time() createdAt!: Date;
}

export function guestView({ id, handle, identity, createdAt }: Guest): GuestView {
  return { id, handle, identity, createdAt };
}
