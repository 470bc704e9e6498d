// What the server streams to the page: the shape of `Messenger.states()`.

export interface State {
  status: "starting" | "running" | "restarting";
  username: string;
  languages: Record<string, string>;
  group: Group;
  /** The chat between the first two friends. */
  pair: { id: number; messages: Message[] };
  /** Those whose phones are on the page. */
  friends: Friend[];
  others: { id: number; name: string }[];
  crowded: boolean;
  /** Whether the group has had a deal. */
  dealt: boolean;
}

export interface Group {
  id: number;
  title: string;
  messages: Message[];
}

export interface Friend {
  id: number;
  name: string;
  started: boolean;
  autoplay: boolean;
  /** Whether a hand of theirs asks for a move. */
  asked: boolean;
  description: string;
  group_menu: Command[];
  private_menu: Command[];
  messages: Message[];
}

export interface Command {
  command: string;
  description: string;
}

export interface Message {
  id: number;
  sender: number;
  name: string;
  /** The bot by way of which a person sent it. */
  via: string | null;
  joined: boolean;
  reply_to: { name: string; text: string } | null;
  text: string;
  entities: Entity[];
  keyboard: Button[][];
  photo: { id: string; size: [number, number] } | null;
  document: { id: string; name: string } | null;
}

export interface Entity {
  type: string;
  offset: number;
  length: number;
  unix_time?: number;
  date_time_format?: string;
}

export interface Button {
  label: string;
  data: string | null;
  url: string | null;
  copy_text: string | null;
  web_app: string | null;
  inline_query: string | null;
  style: string | null;
}
