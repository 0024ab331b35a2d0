// For SVGO. Outlines rounded to a 320th of an icon's width look the same, and weigh far less.
export default {
  floatPrecision: 1,
  multipass: true,
  js2svg: { pretty: true, indent: 0 },
  plugins: ["convertPathData"],
};
