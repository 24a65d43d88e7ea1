import "./embed.ts";
