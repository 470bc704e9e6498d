"""The live table, a Telegram Mini App. `page/protocol.d.ts` describes what the page and these modules say."""
