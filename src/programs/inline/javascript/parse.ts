import type { AnyNode, CallExpression, Function as FunctionNode, ImportDeclaration, NewExpression } from 'acorn';
import { javaScriptParser } from '#inline-parsers';
import {
  assign,
  BREAK,
  block,
  branch,
  call,
  type Entry,
  join,
  list,
  loop,
  member,
  NOTHING,
  number,
  other,
  returnStatement,
  returns,
  spread,
  TRUE,
  type Tree,
  test,
  text,
  Unreadable,
  variable,
  whileLoop,
} from '../tree.ts';

export function parseJavaScript(source: string): Tree {
  try {
    // Node takes the code as a script or as a module, whichever parses.
    const program = javaScriptParser()(source, {
      ecmaVersion: 'latest',
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    });
    return lower(program);
  } catch (error) {
    throw error instanceof SyntaxError ? new Unreadable('cannot be parsed as JavaScript') : error;
  }
}

function lower(node: AnyNode | null | undefined): Tree {
  if (!node) return NOTHING;
  switch (node.type) {
    case 'Identifier':
      return variable(node.name);
    case 'Literal':
      if (typeof node.value === 'number') return number(String(node.value));
      return typeof node.value === 'string' || typeof node.value === 'boolean' ? text(String(node.value)) : NOTHING;
    case 'TemplateLiteral':
      return join(
        node.quasis.flatMap(({ value, tail }, index) => {
          const literal = text(value.cooked ?? value.raw);
          return tail ? [literal] : [literal, lower(node.expressions[index])];
        }),
      );
    case 'TaggedTemplateExpression':
      return call(lower(node.tag), [lower(node.quasi)]);
    case 'ArrayExpression':
    case 'ArrayPattern':
      return list(node.elements.map(lower));
    case 'ObjectExpression':
    case 'ObjectPattern':
      return { is: 'map', entries: node.properties.map(lowerEntry) };
    case 'SpreadElement':
    case 'RestElement':
      return spread(lower(node.argument));
    case 'MemberExpression':
      return member(lower(node.object), lowerKey(node.property, node.computed));
    case 'CallExpression':
    case 'NewExpression':
      return lowerCall(node);
    case 'ImportExpression':
    case 'ExportAllDeclaration':
      return call('require', [lower(node.source)]);
    case 'ExportNamedDeclaration':
      return node.source ? call('require', [lower(node.source)]) : lower(node.declaration);
    case 'ImportDeclaration':
      return lowerImport(node);
    case 'AwaitExpression':
      return lower(node.argument);
    case 'ChainExpression':
    case 'ExpressionStatement':
      return lower(node.expression);
    case 'BinaryExpression':
      return lowerOperator(lower(node.left), node.operator, lower(node.right));
    case 'AssignmentPattern':
      return assign(lower(node.left), lower(node.right));
    case 'AssignmentExpression': {
      const [target, value] = [lower(node.left), lower(node.right)];
      return assign(target, node.operator === '=' ? value : lowerOperator(target, node.operator.slice(0, -1), value));
    }
    case 'UpdateExpression':
      return assign(lower(node.argument), NOTHING);
    case 'VariableDeclarator':
      return assign(lower(node.id), lower(node.init), true);
    case 'FunctionDeclaration':
      return assign(lower(node.id), lowerFunction(node), true);
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return lowerFunction(node);
    case 'ReturnStatement':
      return returnStatement(lower(node.argument));
    case 'Program':
    case 'BlockStatement':
      return block([...node.body.filter(isHoisted), ...node.body.filter((child) => !isHoisted(child))].map(lower));
    case 'SequenceExpression':
      return block(node.expressions.map(lower));
    case 'ForOfStatement':
    case 'ForInStatement': {
      const target = lower(node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left);
      const over = lower(node.right);
      return loop(lower(node.body), target, node.type === 'ForOfStatement' ? over : call('Object.keys', [over]));
    }
    case 'ForStatement':
      return block([
        lower(node.init),
        whileLoop(node.test ? lower(node.test) : TRUE, block([node.body, node.update].map(lower))),
      ]);
    case 'WhileStatement':
      return whileLoop(lower(node.test), lower(node.body));
    case 'DoWhileStatement':
      return loop(block(lowerChildren(node)));
    case 'BreakStatement':
      return BREAK;
    case 'ThrowStatement':
      return block([lower(node.argument), BREAK]);
    case 'IfStatement':
    case 'SwitchStatement':
    case 'TryStatement':
    case 'ConditionalExpression':
    case 'LogicalExpression':
      return other(lowerChildren(node).map(branch));
    default:
      return other(lowerChildren(node));
  }
}

function lowerChildren(node: AnyNode): Tree[] {
  return Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === 'string')
    .map(lower);
}

function isHoisted(node: AnyNode): boolean {
  return node.type === 'FunctionDeclaration' || node.type === 'ImportDeclaration';
}

function lowerKey(key: AnyNode, computed: boolean): Tree {
  return !computed && key.type === 'Identifier' ? text(key.name) : lower(key);
}

function lowerEntry(node: AnyNode): Entry {
  return node.type === 'Property' ? [lowerKey(node.key, node.computed), lower(node.value)] : [undefined, lower(node)];
}

function lowerCall(node: CallExpression | NewExpression): Tree {
  return call(lower(node.callee), node.arguments.map(lower));
}

function lowerOperator(left: Tree, operator: string, right: Tree): Tree {
  if (operator === '+') return join([left, right]);
  return /^(in|[<>]=?|[=!]==?)$/.test(operator) ? test([left, right]) : other([left, right]);
}

function lowerFunction(node: FunctionNode): Tree {
  const body = lower(node.body);
  return {
    is: 'function',
    params: node.params.map(lower),
    body: node.expression ? returns(body) : body,
  };
}

function lowerImport(node: ImportDeclaration): Tree {
  const module = call('require', [lower(node.source)]);
  const bindings = node.specifiers.map((specifier) => {
    const value = specifier.type === 'ImportSpecifier' ? member(module, lowerKey(specifier.imported, false)) : module;
    return assign(lower(specifier.local), value, true);
  });
  return block([module, ...bindings]);
}
