export default function length(text: string): number {
  return text.length;
}
export declare const later: Promise<(n: number) => boolean>;
