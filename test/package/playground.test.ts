// The page that `npm start` serves. These share one server and one tab, and run in this order.
import "./playground/editing.js";
import "./playground/keeping.js";
import "./playground/characters.js";
import "./playground/gallery.js";
