declare const SITE: { edition: string; files: string[] };
