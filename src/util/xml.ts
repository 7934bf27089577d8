import sax from 'sax';
import { InputError } from './errors.js';
import { FileError, MAX_NESTING, type Source } from './source.js';

export type Attributes = Record<string, string | undefined>;

export interface XmlVisitor {
  open(name: string, attributes: Attributes, line: number): void;
  close(name: string): void;
  text?(text: string): void;
}

/** Streams a file to a visitor, and adds the line to the visitor's input errors. Declared entities are never expanded. */
export async function visitXml(
  source: Source,
  pieces: AsyncIterable<string> | Iterable<string>,
  visitor: XmlVisitor,
): Promise<void> {
  const parser = sax.parser(true);
  let depth = 0;
  parser.onerror = (error: Error): never => {
    throw new InputError(`not valid XML: ${error.message.split('\n')[0].toLowerCase()}`);
  };
  parser.onopentag = ({ name, attributes }): void => {
    if (++depth > MAX_NESTING)
      throw new InputError(`elements are nested over the limit of ${MAX_NESTING} levels`);
    visitor.open(name, attributes as Attributes, parser.line + 1);
  };
  parser.onclosetag = (name: string): void => {
    depth--;
    visitor.close(name);
  };
  parser.ontext = parser.oncdata = (text: string): void => visitor.text?.(text);
  try {
    for await (const piece of pieces) parser.write(piece);
    parser.close();
  } catch (error) {
    const lacksPlace = error instanceof InputError && !(error instanceof FileError);
    throw lacksPlace ? source.fault(error.message, parser.line + 1, parser.column) : error;
  }
}

export interface XmlElement {
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: XmlElement[];
  text: string;
}

/** Reads a whole document, whose root must be called `rootName`. */
export async function readXml(source: Source, rootName: string): Promise<XmlElement> {
  const stack: XmlElement[] = [{ name: '', attributes: {}, children: [], text: '' }];
  await visitXml(source, [await source.text()], {
    open(name: string, attributes: Attributes): void {
      const element = { name, attributes, children: [], text: '' };
      stack[stack.length - 1].children.push(element);
      stack.push(element);
    },
    close: (): void => void stack.pop(),
    text(text: string): void {
      stack[stack.length - 1].text += text;
    },
  });
  const [root] = stack[0].children;
  if (root?.name === rootName) return root;
  throw source.fault(
    `expected a <${rootName}> element at the root, found ${root ? `<${root.name}>` : 'none'}`,
  );
}
