// The package's types cover only its main entry, which also loads megabytes of grammar for a validator.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
