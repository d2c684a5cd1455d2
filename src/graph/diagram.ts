import type { GraphBuffer, Readback, Step } from './steps.ts';

/** A Mermaid flowchart with a box for each step, and an arrow to it from the last writer of each buffer it binds. */
export function drawDiagram(steps: readonly Step[], readbacks: readonly Readback[]): string {
  const lines = ['flowchart TD'];
  const lastWriter = new Map<GraphBuffer, string>();
  let inputs = 0;

  const connect = (buffer: GraphBuffer, node: string): void => {
    if (!lastWriter.has(buffer) && (buffer.origin === 'upload' || buffer.origin === 'import')) {
      const input = `input${inputs++}`;
      lines.push(`${input}[(${quote(buffer.origin)})]`);
      lastWriter.set(buffer, input);
    }
    const writer = lastWriter.get(buffer);
    if (writer) lines.push(`${writer} -->|${quote(buffer.label)}| ${node}`);
  };

  steps.forEach(({ label, reads, writes }, index) => {
    const node = `step${index}`;
    lines.push(`${node}[${quote(label)}]`);
    for (const buffer of new Set([...reads, ...writes])) connect(buffer, node);
    for (const buffer of writes) lastWriter.set(buffer, node);
  });
  if (readbacks.length > 0) lines.push('output[("read back")]');
  for (const buffer of new Set(readbacks.map((readback) => readback.buffer))) connect(buffer, 'output');
  return lines.join('\n  ');
}

/** Mermaid reads markup inside a label, so all but plain characters are written as entities. */
function quote(text: string): string {
  return `"${text.replace(/[^\w ./:-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
}
