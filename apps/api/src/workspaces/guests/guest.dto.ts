import { Handle, Id, Time } from '../../http/index.js';
import type { Guest } from './guest.entity.js';

export class CreateGuest {
  @Handle() handle!: string;
}

export class GuestView {
  @Id() id!: string;
  @Handle() handle!: string;
  @Time() createdAt!: Date;
}

export function guestView({ id, handle, createdAt }: Guest): GuestView {
  return { id, handle, createdAt };
}
